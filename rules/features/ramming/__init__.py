"""X7: ramming."""
