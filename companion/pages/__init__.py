"""From a seat's view to HTML, and from a posted form to an action. Knows no web framework."""
