"""Convention events in the database: their slots, tables, players and files."""
