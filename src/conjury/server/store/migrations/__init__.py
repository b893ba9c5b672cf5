"""Alembic's scripts. `store.database` runs them when a database is older than the code."""
