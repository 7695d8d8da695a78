"""One module for each step of the turn. These alone change the true state."""
