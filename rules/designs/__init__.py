"""Ship designs: their systems, prices and legality (D1)."""
