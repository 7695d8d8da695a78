"""Battles between people: seats, readiness, clocks and what each is told. Synchronous, with no SQL."""
