"""B1 to B7: living ships, which run on power and spend their own hulls."""
