"""The links to a referee's own scenarios, and the browsers that edit one together."""
