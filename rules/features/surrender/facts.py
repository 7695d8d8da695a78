STRUCK = "struck"
"""The cause of a hulk."""
