"""The after-action report. Every scenario has one, built from whatever that scenario tracks."""
