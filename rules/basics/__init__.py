"""Errors, geometry, dice, time and text."""
