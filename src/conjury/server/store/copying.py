"""Copying every row from one database to another with the same schema.

The tables are read from the database itself, so a new one cannot be forgotten.
"""

from sqlalchemy import Connection, LargeBinary, MetaData, Table, func, select

from conjury.engine import ConjuryError
from conjury.server.store import schema

_ROWS_AT_ONCE = 2000
_FILES_AT_ONCE = 20  # rows that may have megabytes each

RowCounts = dict[str, int]  # by table


def lasting_tables(connection: Connection) -> list[Table]:
    """Each comes after those that it refers to."""
    found = MetaData()
    found.reflect(connection)
    left_out = {"alembic_version", *transient_tables()}
    return [table for table in found.sorted_tables if table.name not in left_out]


def transient_tables() -> list[str]:
    return [name for name, table in schema.metadata.tables.items() if table.info.get("transient")]


def count_rows(connection: Connection) -> RowCounts:
    return {table.name: _count(connection, table) for table in lasting_tables(connection)}


def copy_rows(source: Connection, target: Connection, tables: list[Table]) -> None:
    """They take the place of whatever the target has in those tables."""
    for table in reversed(tables):
        target.execute(table.delete())
    for table in tables:
        has_files = any(isinstance(column.type, LargeBinary) for column in table.columns)
        streamed = {"yield_per": _FILES_AT_ONCE if has_files else _ROWS_AT_ONCE}
        for rows in source.execute(table.select(), execution_options=streamed).partitions():
            target.execute(table.insert(), [row._asdict() for row in rows])
        if _count(source, table) != _count(target, table):
            raise ConjuryError(f"The copy of {table.name} is not whole. Nothing was changed.")


def _count(connection: Connection, table: Table) -> int:
    return connection.execute(select(func.count()).select_from(table)).scalar_one()
