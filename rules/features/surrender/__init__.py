"""X10: a ship strikes its colours."""
