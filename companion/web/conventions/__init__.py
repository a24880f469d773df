"""The pages with which an organiser plans and runs a convention event."""
