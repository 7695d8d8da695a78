"""Speed, in units that carry from one machine to another. `make bench` runs them all."""
