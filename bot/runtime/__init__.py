"""Tasks, limits and settings, which know nothing of the game."""
