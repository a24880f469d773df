"""The after-action report as pages of a game, and as files to post."""
