"""Keeps, checks and edits the scenarios that a referee writes in the app."""
