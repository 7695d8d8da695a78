"""Standing offers of a battle: what they ask for, which of them fit, and what is said of them."""
