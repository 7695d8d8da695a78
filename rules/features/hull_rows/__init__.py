"""L1: hulls of 3, 5 and 6 rows."""
