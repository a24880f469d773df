"""Backing up and restoring the database, by hand and on a schedule."""
