"""L3: the long-range torpedo."""
