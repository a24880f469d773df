"""A game's history: its rows and deltas, undo and redo, saved games, and migrating old ones."""
