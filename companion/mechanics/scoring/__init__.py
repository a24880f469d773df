"""Victory points, the ledger, endings, and the after-action report."""
