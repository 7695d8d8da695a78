"""The wording of everything that is said about a match."""
