"""Rosters: stands, the elements that they form, and their losses."""
