"""What stands on the table, as data."""
