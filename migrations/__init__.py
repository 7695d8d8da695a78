"""Alembic migrations, applied on start-up."""
