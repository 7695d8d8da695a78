"""A match, its clock, and one change to it, as data."""
