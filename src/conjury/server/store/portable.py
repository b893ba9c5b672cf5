"""The writes that SQLite and PostgreSQL both have, but that SQLAlchemy builds apart."""

from sqlalchemy import Connection, Table
from sqlalchemy.dialects import postgresql, sqlite

from conjury.engine import Json


def insert_new(connection: Connection, table: Table, row: Json) -> bool:
    """Add a row unless its key is taken, and return whether it was added."""
    statement = _insert(connection, table).values(row).on_conflict_do_nothing()
    return bool(connection.execute(statement, execution_options=_COUNTED).rowcount)


def upsert(connection: Connection, table: Table, row: Json) -> None:
    """Add a row, or set these columns of the one with its primary key."""
    statement = _insert(connection, table).values(row)
    connection.execute(statement.on_conflict_do_update(index_elements=table.primary_key, set_=row))


_COUNTED = {"preserve_rowcount": True}


def _insert(connection: Connection, table: Table) -> postgresql.Insert | sqlite.Insert:
    return sqlite.insert(table) if connection.dialect.name == "sqlite" else postgresql.insert(table)
