"""The true state, the steps that change it, and the one way out of it."""
