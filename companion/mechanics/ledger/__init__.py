"""Victory points that are scored at the end of every turn, exactly, and added up."""
