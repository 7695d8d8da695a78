"""X3: the wave gun."""
