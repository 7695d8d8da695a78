"""Loads, changes and commits. Asynchronous, with the SQL, and with no Discord."""
