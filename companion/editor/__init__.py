"""A referee's own scenarios: keeping drafts, checking them, and changing their text."""
