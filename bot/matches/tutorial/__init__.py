"""What the tutorial teaches, as data, and when each step is due."""
