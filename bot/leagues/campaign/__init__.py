"""A league in which the fleet lasts."""
