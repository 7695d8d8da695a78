"""F1 to F5, and A3: carriers' groups, their missions and their pilots."""
