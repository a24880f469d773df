"""The after-action report. Every scenario has it, made of whatever that scenario keeps."""
