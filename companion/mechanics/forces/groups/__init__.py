"""Elements that combine and split, their commanders, and their casualty bands."""
