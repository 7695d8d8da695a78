"""The database: its tables, its connections, and copies of it."""
