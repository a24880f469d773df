"""A referee's assistant for tabletop wargames."""
