"""X2: the nova cannon."""
