"""The app factory, page routes, JSON API and live stream."""
