"""X9: jumping out of the battle."""
