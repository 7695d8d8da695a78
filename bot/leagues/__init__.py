"""Leagues: who has entered, who meets whom, and what is said. Synchronous, with no SQL."""
