"""Builds what a phone downloads to play offline: Python, the app's code, and the static site."""
