"""Who is at each table, on each server. A server's rows go when it stops."""

import json
from collections.abc import Mapping

from sqlalchemy import Connection, select

from conjury.server.model import Presence, compact
from conjury.server.store.notices import announce
from conjury.server.store.schema import presence

PRESENCE = "presence"  # the topic of notices: a table's id, a server's, and its `Presence`


def replace(connection: Connection, server: str, by_table: Mapping[str, Presence]) -> None:
    outdated = (presence.c.server == server) & presence.c.table_id.in_(by_table)
    connection.execute(presence.delete().where(outdated))
    rows = [
        {"table_id": table_id, "server": server, "presence": compact(there)}
        for table_id, there in by_table.items()
        if there != Presence()
    ]
    if rows:
        connection.execute(presence.insert(), rows)
    for table_id, there in by_table.items():
        announce(connection, PRESENCE, [table_id, server, there])


def elsewhere(connection: Connection, table_id: str, server: str) -> dict[str, Presence]:
    """By server, for all but this one."""
    query = select(*presence.c["server", "presence"])
    rows = connection.execute(query.where(presence.c.table_id == table_id))
    return {other: Presence.from_json(json.loads(text)) for other, text in rows if other != server}
