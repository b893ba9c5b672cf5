"""Removing a table, or a line of its chat, for good."""

import json
from contextlib import suppress
from typing import Any

from sqlalchemy import Connection, LargeBinary, Text, cast, select
from sqlalchemy.types import TypeEngine

from conjury.engine.wording import quoted
from conjury.server.model import compact
from conjury.server.refusal import Refusal
from conjury.server.store import reviews
from conjury.server.store.changes import touch_table
from conjury.server.store.notifications.schema import told_turns
from conjury.server.store.schema import card_sets, chat, entries, keys, tables


def remove_table(connection: Connection, table_id: str) -> None:
    if not table_id.isalnum() or not touch_table(connection, table_id):
        raise Refusal(404, f"There is no table {quoted(table_id)} on this server.")
    _withdraw_rematch(connection, table_id)
    _drop_own_cards(connection, table_id)
    for rows in (entries, keys, chat, told_turns):
        connection.execute(rows.delete().where(rows.c.table_id == table_id))
    connection.execute(tables.delete().where(tables.c.id == table_id))
    reviews.drop(connection, table_id)


def remove_chat_line(connection: Connection, line: int) -> None:
    table_id = connection.scalar(select(chat.c.table_id).where(chat.c.id == line))
    if table_id is None:
        raise Refusal(404, f"There is no line {line} in the chat on this server.")
    touch_table(connection, table_id)
    connection.execute(chat.delete().where(chat.c.id == line))


def _drop_own_cards(connection: Connection, table_id: str) -> None:
    """The table's copy of edited cards, unless another table has the same."""
    # As bytes: SQLite's driver would raise on a damaged table's text.
    raw: TypeEngine[Any] = LargeBinary() if connection.dialect.name == "sqlite" else Text()
    stored = connection.scalar(select(cast(tables.c.setup, raw)).where(tables.c.id == table_id))
    with suppress(ValueError, TypeError, KeyError):
        setup = json.loads(stored or b"")
        if setup["own_cards"]:
            users = select(tables.c.id).where(tables.c.setup.contains(setup["cards"]))
            is_shared = users.where(tables.c.id != table_id).exists()
            same = card_sets.c.digest == setup["cards"]
            connection.execute(card_sets.delete().where(same, ~is_shared))


def _withdraw_rematch(connection: Connection, table_id: str) -> None:
    """If the table is a rematch, the game before it can have another. They share their keys."""
    holders = select(keys.c.digest).where(keys.c.table_id == table_id)
    related = select(keys.c.table_id).where(keys.c.digest.in_(holders))
    offers = tables.c.standing.contains(f'"rematch":"{table_id}"')
    query = select(tables.c.id).where(tables.c.id.in_(related), offers)
    for earlier in connection.scalars(query).all():
        touch_table(connection, earlier)
        row = tables.c.id == earlier
        stored = connection.execute(select(tables.c.standing).where(row)).scalar_one()
        with suppress(ValueError):  # a damaged table stays as it is
            standing = json.loads(stored)
            kept = {key: value for key, value in standing.items() if not key.startswith("rematch")}
            connection.execute(tables.update().where(row).values(standing=compact(kept)))
