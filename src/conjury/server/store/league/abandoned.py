"""Rated games in which the person to move has stayed away."""

import json
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from sqlalchemy import Connection, LargeBinary, Text, cast, select
from sqlalchemy.types import TypeEngine

from conjury.engine import ConjuryError
from conjury.server.league.eligibility import why_unrated
from conjury.server.model import PERSONAL_KINDS, SeatKey, Setup, TableStanding
from conjury.server.store.schema import keys, tables


class AbandonedSeat(NamedTuple):
    table_id: str
    seat: int
    ply: int


def abandoned_seats(connection: Connection, since: float) -> Iterator[AbandonedSeat]:
    """With no move since then. A table whose clock still runs is left to that."""
    # As bytes: SQLite's driver would fail the whole query on one damaged table's text.
    raw: TypeEngine[Any] = LargeBinary() if connection.dialect.name == "sqlite" else Text()
    to_move = (keys.c.table_id == tables.c.id) & (keys.c.seat == tables.c.to_move)
    query = (
        select(*tables.c["id", "to_move", "ply"])
        .add_columns(cast(tables.c.setup, raw), cast(tables.c.standing, raw))
        .join_from(tables, keys, to_move & keys.c.kind.in_(PERSONAL_KINDS))
        .where(tables.c.ended_at.is_(None), tables.c.moved_at < since, tables.c.due_at.is_(None))
    )
    for table_id, seat, ply, setup, standing in connection.execute(query).all():
        own = select(*keys.c[SeatKey._fields]).where(keys.c.table_id == table_id)
        held = [SeatKey(*key) for key in connection.execute(own)]
        # The table may be damaged, or its game no longer installed.
        with suppress(ValueError, TypeError, KeyError, AttributeError, ConjuryError):
            seating = TableStanding.from_json(json.loads(standing))
            if why_unrated(Setup(**json.loads(setup)), seating, held) is None:
                yield AbandonedSeat(table_id, seat, ply)
