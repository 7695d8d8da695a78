"""Readers and writers of battle, scenario and fleet files."""
