"""Old names that clubs' rules import. The code is in `companion.mechanics.forces`."""
