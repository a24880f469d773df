"""The pages that share a referee's own scenario, and those that its links open."""
