"""X5 and X6: laying mines, and sweeping for them."""
