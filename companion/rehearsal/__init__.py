"""Plays a scenario's chance many times with the real rules, and says what to expect. Nothing is kept."""
