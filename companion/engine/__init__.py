"""The sequence of play, actions, dice, log, seat views, undo, odds and saved games."""
