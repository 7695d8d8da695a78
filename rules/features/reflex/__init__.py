"""X4: the reflex field."""
