"""Gets ready what a phone downloads to play alone: Python, the app's code, and the static site."""
