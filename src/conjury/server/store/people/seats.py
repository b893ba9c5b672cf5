"""What a person has left at tables: their seats, their name on them, and what they said."""

import json
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import asdict

from sqlalchemy import Connection, LargeBinary, Text, cast, select

from conjury.engine import Json
from conjury.server.model import (
    PERSONAL_KINDS,
    KeyKind,
    TableStanding,
    compact,
    digest,
    new_secret,
    unique_name,
)
from conjury.server.store import removal, reviews
from conjury.server.store.changes import touch_table
from conjury.server.store.schema import chat, keys, tables

_NAMELESS = "Former player"


def held_by(connection: Connection, person: str) -> dict[str, list[int]]:
    """Their seats at each table, including the tables that they took off their list."""
    query = select(keys.c.table_id, keys.c.seat).where(
        keys.c.digest == person, keys.c.kind.in_(PERSONAL_KINDS)
    )
    held = defaultdict(list)
    for table_id, seat in connection.execute(query.order_by(keys.c.table_id, keys.c.seat)):
        held[table_id].append(seat)
    return dict(held)


def standing_of(connection: Connection, table_id: str) -> TableStanding | None:
    """`None` for a table that is gone or damaged."""
    # As bytes: SQLite's driver would raise on a damaged table's text.
    raw = LargeBinary() if connection.dialect.name == "sqlite" else Text()
    query = select(cast(tables.c.standing, raw)).where(tables.c.id == table_id)
    try:
        return TableStanding.from_json(json.loads(connection.scalar(query) or b""))
    except (ValueError, TypeError, KeyError, AttributeError):
        return None


def touch_all(connection: Connection, person: str) -> list[str]:
    """Have the servers load again each table that knows the person. Returns their ids."""
    keyed = select(keys.c.table_id).where(keys.c.digest == person).distinct()
    ids = connection.scalars(keyed.order_by(keys.c.table_id)).all()
    return [table_id for table_id in ids if touch_table(connection, table_id)]


def revoke_links(connection: Connection, person: str) -> None:
    """The private links of their seats that nobody has used yet."""
    for table_id, link in _keys_to_seats_of(connection, person, KeyKind.LINK):
        touch_table(connection, table_id)
        connection.execute(keys.delete().where(keys.c.table_id == table_id, keys.c.digest == link))


def revoke_tokens(connection: Connection, person: str) -> None:
    """The tokens of their seats. Each gives way to one that nobody has: the game stays unrated."""
    for table_id, token in _keys_to_seats_of(connection, person, KeyKind.TOKEN):
        touch_table(connection, table_id)
        replaced = keys.update().where(keys.c.table_id == table_id, keys.c.digest == token)
        connection.execute(replaced.values(digest=digest(new_secret())))


def _keys_to_seats_of(connection: Connection, person: str, kind: KeyKind) -> list[tuple[str, str]]:
    """Each as its table's id and its digest."""
    others = keys.alias()
    query = select(others.c.table_id, others.c.digest).where(
        others.c.kind == kind.value,
        others.c.table_id == keys.c.table_id,
        others.c.seat == keys.c.seat,
        keys.c.digest == person,
    )
    return [(table_id, key) for table_id, key in connection.execute(query)]


def export(connection: Connection, person: str) -> list[Json]:
    query = (
        select(*tables.c["id", "game", "moved_at", "ended_at"])
        .where(tables.c.id.in_(select(keys.c.table_id).where(keys.c.digest == person)))
        .order_by(tables.c.moved_at)
    )
    held, rows = held_by(connection, person), connection.execute(query).mappings()
    return [{**row, "seats": held[row["id"]]} for row in rows if row["id"] in held]


def rename(connection: Connection, person: str, old: str, new: str) -> None:
    """Of several seats on one device, only the one with the profile's name is surely theirs."""
    held = held_by(connection, person)
    for table_id, own in held.items():
        touch_table(connection, table_id)
        if standing := standing_of(connection, table_id):
            named = [seat for seat in own if not own[1:] or standing.seats[seat].name == old]
            _rename_seats(connection, table_id, standing, dict.fromkeys(named, new))
    spoken_at = select(chat.c.table_id).where(chat.c.said_by == person).distinct()
    for table_id in set(connection.scalars(spoken_at)) - set(held):  # they left before it began
        touch_table(connection, table_id)
        here = (chat.c.table_id == table_id) & (chat.c.said_by == person)
        connection.execute(chat.delete().where(here, chat.c.seat.is_(None)))
        connection.execute(chat.update().where(here).values(name=new))


def erase_chat(connection: Connection, person: str) -> None:
    spoken_at = select(chat.c.table_id).where(chat.c.said_by == person).distinct()
    for table_id in connection.scalars(spoken_at).all():
        touch_table(connection, table_id)
    connection.execute(chat.delete().where(chat.c.said_by == person))


def erase(connection: Connection, person: str) -> None:
    """A game stays for the other people in it, without this person's name. Any other goes."""
    held = held_by(connection, person)
    for table_id in touch_all(connection, person):
        standing, own = standing_of(connection, table_id), held.get(table_id, [])
        others = select(keys.c.seat).where(keys.c.table_id == table_id, keys.c.seat >= 0)
        if set(connection.scalars(others)) <= set(own) and not _has_others(standing, own):
            removal.remove_table(connection, table_id)
        elif standing is not None:
            _rename_seats(connection, table_id, standing, dict.fromkeys(own, _NAMELESS))
        connection.execute(keys.delete().where(keys.c.table_id == table_id, keys.c.seat.in_(own)))
    connection.execute(keys.delete().where(keys.c.digest == person))


def _has_others(standing: TableStanding | None, own: list[int]) -> bool:
    seats = enumerate(standing.seats if standing else ())
    return any(n not in own and not seat.bot and not seat.open for n, seat in seats)


def _rename_seats(
    connection: Connection, table_id: str, standing: TableStanding, names: Mapping[int, str]
) -> None:
    for number, wish in names.items():
        old = standing.seats[number]
        others = [seat.name for seat in standing.seats if seat is not old]
        new = unique_name(wish, number, others)
        standing = standing.with_name(number, new)
        here = chat.c.table_id == table_id
        connection.execute(chat.update().where(here, chat.c.name == old.name).values(name=new))
        _rename_in_news(connection, table_id, old.name, new, others)
    stored = compact(asdict(standing))
    connection.execute(tables.update().where(tables.c.id == table_id).values(standing=stored))
    reviews.drop(connection, table_id)  # its sentences have the names in them


def _rename_in_news(
    connection: Connection, table_id: str, old: str, new: str, others: list[str]
) -> None:
    """The table's own lines begin with a name, as in "Ada sat down." and "Ada 2 sat down."."""
    longer = tuple(f"{name} " for name in others if len(name) > len(old))
    news = select(chat.c.id, chat.c.text).where(chat.c.table_id == table_id, chat.c.seat.is_(None))
    for line, text in connection.execute(news).all():
        if text.startswith(f"{old} ") and not text.startswith(longer):
            connection.execute(
                chat.update().where(chat.c.id == line).values(text=new + text.removeprefix(old))
            )
