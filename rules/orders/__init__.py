"""The order language. Everything here works from a View, never from the true state."""
