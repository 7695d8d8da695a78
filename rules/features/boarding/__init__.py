"""X8: boarding."""
