"""Backs up and restores the database, on request and on a schedule."""
