"""The forces on the table: rosters, losses, arrivals and reinforcements."""
