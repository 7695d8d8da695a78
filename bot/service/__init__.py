"""Battles between people: seats, readiness, clocks and what each is told. It knows nothing of Discord."""
