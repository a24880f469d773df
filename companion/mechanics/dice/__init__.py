"""The dice that a file can write: their notation, how they are thrown, and their exact odds."""
