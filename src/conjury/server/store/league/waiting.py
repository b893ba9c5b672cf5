"""Tables that have not begun: those on the list of open tables, and challenges.

A challenge is a table at which someone is invited, so it has no row of its own to fall out of step.
"""

import json
from collections.abc import Iterator
from contextlib import suppress
from time import time
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, LargeBinary, Text, cast, select
from sqlalchemy.types import TypeEngine

from conjury.server.model import KeyKind, Setup, TableStanding
from conjury.server.refusal import Refusal
from conjury.server.store import removal
from conjury.server.store.changes import touch_table
from conjury.server.store.people import seats
from conjury.server.store.people.schema import people
from conjury.server.store.schema import keys, tables

# In seconds since someone sat down. Whoever joined a live game later would find nobody there.
_LISTED_LIVE = 3600
_LONGEST_LISTED = 14 * 86400
_MOST_SHOWN = 100


class WaitingTable(NamedTuple):
    """`holders` has the person in each seat that has one, and `maker_name` is their profile's."""

    id: str
    setup: Setup
    standing: TableStanding
    moved_at: float
    maker: str | None
    maker_name: str
    holders: dict[int, str]

    def seats_of(self, person: str) -> list[int]:
        return [seat for seat, holder in self.holders.items() if holder == person]

    def invites(self, person: str) -> bool:
        return any(seat in self.standing.invited for seat in self.seats_of(person))


def open_tables(connection: Connection) -> list[WaitingTable]:
    """The listed tables that have a free seat, and someone waiting. The latest first."""
    now = time()
    marked = tables.c.standing.contains('"listed":true') & (
        tables.c.moved_at > now - _LONGEST_LISTED
    )
    return [
        table
        for table in _waiting(connection, marked)
        if table.standing.listed
        and table.holders
        and any(seat.open for seat in table.standing.seats)
        and (table.setup.is_over_days or table.moved_at > now - _LISTED_LIVE)
    ]


def challenges(connection: Connection, person: str) -> list[WaitingTable]:
    """Those to or from the person that are not answered, and their own that were declined."""
    seated = select(keys.c.table_id).where(
        keys.c.digest == person, keys.c.kind == KeyKind.DEVICE.value
    )
    return [
        table
        for table in _waiting(connection, tables.c.id.in_(seated))
        if table.setup.rematch_of is None
        and (table.standing.invited or (table.standing.was_declined and table.maker == person))
    ]


def call_off(connection: Connection, table_id: str) -> bool:
    """Remove a table, unless its game has begun. Returns whether it is gone."""
    if not touch_table(connection, table_id):
        return True
    standing = seats.standing_of(connection, table_id)
    if standing is not None and not standing.waiting:
        return False
    removal.remove_table(connection, table_id)
    return True


def withdraw(connection: Connection, table_id: str) -> None:
    if not call_off(connection, table_id):
        raise Refusal(409, "The game has begun. You can resign, or let a bot play for you.")


def _waiting(connection: Connection, condition: ColumnElement[bool]) -> Iterator[WaitingTable]:
    # As bytes: SQLite's driver would fail the whole query on one damaged table's text.
    raw: TypeEngine[Any] = LargeBinary() if connection.dialect.name == "sqlite" else Text()
    query = (
        select(
            tables.c.id, cast(tables.c.setup, raw), cast(tables.c.standing, raw), tables.c.moved_at
        )
        .where(tables.c.ended_at.is_(None), tables.c.to_move.is_(None), condition)
        .order_by(tables.c.moved_at.desc())
        .limit(_MOST_SHOWN)
    )
    rows = connection.execute(query).all()
    held = connection.execute(
        select(*keys.c["table_id", "seat", "kind", "digest"], people.c.name)
        .join_from(keys, people, people.c.id == keys.c.digest)
        .where(keys.c.table_id.in_([row.id for row in rows]))
    ).all()
    for table_id, setup, standing, moved_at in rows:
        own = [key for key in held if key.table_id == table_id]
        maker = next((key for key in own if key.kind == KeyKind.MAKER), None)
        with suppress(ValueError, TypeError, KeyError, AttributeError):  # a damaged table
            yield WaitingTable(
                table_id,
                Setup(**json.loads(setup)),
                TableStanding.from_json(json.loads(standing)),
                moved_at,
                maker.digest if maker else None,
                maker.name if maker else "",
                {key.seat: key.digest for key in own if key.kind == KeyKind.DEVICE},
            )
