"""The JSON API for games and events, and its OpenAPI description."""
