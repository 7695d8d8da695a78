"""Fleets that last from one battle to the next."""
