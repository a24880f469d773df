"""An old name that clubs' rules import. The code is in `companion.mechanics.scoring`."""
