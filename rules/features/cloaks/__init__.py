"""S9 and S10: cloaking, and sweeping for what is cloaked."""
