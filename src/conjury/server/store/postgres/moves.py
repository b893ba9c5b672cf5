"""A batch of moves in one round trip: the races decided, the moves saved and the others told.

It does what `changes.write_changes` does for plain changes, but a loser fails alone.
"""

from collections.abc import Sequence
from typing import Any

import orjson
import psycopg

from conjury.server.store.changes import PROGRESS, TableChange, entry_rows
from conjury.server.store.postgres.notify import CHANNEL, message_numbers

_STATEMENT = f"""
    WITH given AS (
        SELECT change, new.*
        FROM json_array_elements(%(changes)s::json) AS change,
            json_populate_record(NULL::tables, change -> 'table') AS new
    ), won AS (
        UPDATE tables SET
            {", ".join(f"{name} = given.{name}" for name in PROGRESS)},
            standing = coalesce(given.standing, tables.standing),
            version = tables.version + 1
        FROM given
        WHERE tables.id = ANY(string_to_array(%(ids)s, ' '))
            AND tables.id = given.id AND tables.version = given.version
        RETURNING tables.id, given.change
    ), added AS (
        INSERT INTO entries
        SELECT entry.*
        FROM won, json_populate_recordset(NULL::entries, change -> 'entries') AS entry
    )
    SELECT
        string_agg(id, ' '),
        pg_notify('{CHANNEL}', %(sender)s || string_agg(E'\\n' || (change ->> 'notice'), ''))
    FROM won GROUP BY change ->> 'message'
"""


def write_moves(
    connection: psycopg.Connection[Any], changes: Sequence[TableChange], sender: str
) -> set[str]:
    """Returns the ids of the tables whose change came too late."""
    lines = [change.notice().encoded() for change in changes]
    rows = [
        {
            "table": {"id": change.table_id, "version": change.version, **change.columns},
            "entries": entry_rows(change),
            "notice": line,
            "message": number,
        }
        for change, line, number in zip(changes, lines, message_numbers(lines), strict=True)
    ]
    ids = [change.table_id for change in changes]
    values = {"changes": orjson.dumps(rows).decode(), "ids": " ".join(ids), "sender": sender}
    won = connection.execute(_STATEMENT, values, prepare=True).fetchall()
    return set(ids).difference(*(written.split() for written, _ in won))
