"""All that is on the server, for the host: the latest first, and never a card."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Column, Connection, func, select

from conjury.server.model import PERSONAL_KINDS
from conjury.server.store.people import profiles, seats
from conjury.server.store.people.profiles import Person
from conjury.server.store.people.schema import devices, people
from conjury.server.store.schema import chat, keys, pictures, saved_sets, tables, uploads


class Selection(NamedTuple):
    """A part of a list. With `person`, only what is theirs."""

    skip: int = 0
    most: int | None = None
    person: str | None = None


class PersonSummary(NamedTuple):
    """`plays_as` is the name on their latest seat, which tells who a nameless profile is."""

    person: Person
    plays_as: str
    devices: int
    is_host: bool
    tables: int
    seen_at: float


class TableSummary(NamedTuple):
    id: str
    game: str
    players: list[str]
    state: str
    moved_at: float


class PictureSummary(NamedTuple):
    name: str
    size: int
    uploaded_at: float
    owner: str | None
    handle: str | None


class UploadSummary(NamedTuple):
    id: str
    game: str
    size: int
    uploaded_at: float
    owner: str | None
    handle: str | None


class ChatSummary(NamedTuple):
    id: int
    table_id: str
    name: str
    text: str
    handle: str | None


class SetSummary(NamedTuple):
    game: str
    name: str
    versions: int
    saved_at: float
    owner: str | None
    handle: str | None


def list_people(connection: Connection, part: Selection) -> list[PersonSummary]:
    """Those with names come first, in the order of their names."""
    query = select(*profiles.COLUMNS).order_by(
        people.c.folded_name.is_(None), people.c.folded_name, people.c.created_at.desc()
    )
    rows = _rows(connection, query, part, people.c.id)
    own = defaultdict(list)
    for device in connection.execute(devices.select().where(devices.c.person.is_not(None))):
        own[device.person].append(device)
    return [_person(connection, Person(*row), own[row.id]) for row in rows]


def list_tables(connection: Connection, part: Selection) -> list[TableSummary]:
    query = select(*tables.c["id", "game", "moved_at"]).order_by(
        tables.c.moved_at.desc(), tables.c.id
    )
    if part.person is not None:
        theirs = select(keys.c.table_id).where(keys.c.digest == part.person)
        query = query.where(tables.c.id.in_(theirs))
    found = []
    for table_id, game, moved_at in connection.execute(
        query.offset(part.skip).limit(part.most)
    ).all():
        standing = seats.standing_of(connection, table_id)
        names, state = [], "damaged"
        if standing is not None:
            names = [seat.name for seat in standing.seats if not seat.open]
            state = "finished" if standing.result else "waiting" if standing.waiting else "playing"
        found.append(TableSummary(table_id, game, names, state, moved_at))
    return found


def list_uploads(connection: Connection, part: Selection) -> list[UploadSummary]:
    query = (
        select(*uploads.c["id", "game"], func.length(uploads.c.record), uploads.c.uploaded_at)
        .add_columns(people.c.name, people.c.handle)
        .outerjoin_from(uploads, people, people.c.id == uploads.c.uploaded_by)
        .order_by(uploads.c.uploaded_at.desc())
    )
    rows = _rows(connection, query, part, uploads.c.uploaded_by)
    return [UploadSummary(*row) for row in rows]


def list_pictures(connection: Connection, part: Selection) -> list[PictureSummary]:
    query = (
        select(pictures.c.name, func.length(pictures.c.content), pictures.c.uploaded_at)
        .add_columns(people.c.name, people.c.handle)
        .outerjoin_from(pictures, people, people.c.id == pictures.c.uploaded_by)
        .order_by(pictures.c.uploaded_at.desc())
    )
    return [PictureSummary(*row) for row in _rows(connection, query, part, pictures.c.uploaded_by)]


def list_chat(connection: Connection, part: Selection) -> list[ChatSummary]:
    """What people said, without the tables' own announcements."""
    query = (
        select(*chat.c["id", "table_id", "name", "text"], people.c.handle)
        .outerjoin_from(chat, people, people.c.id == chat.c.said_by)
        .where(chat.c.seat.is_not(None))
        .order_by(chat.c.id.desc())
    )
    return [ChatSummary(*row) for row in _rows(connection, query, part, chat.c.said_by)]


def list_sets(connection: Connection, part: Selection) -> list[SetSummary]:
    sets, latest = saved_sets.c, func.max(saved_sets.c.saved_at)
    query = (
        select(sets.game, sets.name, func.count(), latest, people.c.name, people.c.handle)
        .outerjoin_from(saved_sets, people, people.c.id == sets.saved_by)
        .group_by(sets.game, sets.name, people.c.name, people.c.handle)
        .order_by(latest.desc())
    )
    return [SetSummary(*row) for row in _rows(connection, query, part, sets.saved_by)]


def _rows(connection: Connection, query: Any, part: Selection, owner: Column[Any]) -> list[Any]:
    if part.person is not None:
        query = query.where(owner == part.person)
    return list(connection.execute(query.offset(part.skip).limit(part.most)))


def _person(connection: Connection, person: Person, own: list[Any]) -> PersonSummary:
    held = (keys.c.digest == person.id) & keys.c.kind.in_(PERSONAL_KINDS)
    count = connection.scalar(select(func.count(keys.c.table_id.distinct())).where(held)) or 0
    latest = connection.execute(
        select(keys.c.table_id, keys.c.seat)
        .join_from(keys, tables, tables.c.id == keys.c.table_id)
        .where(held)
        .order_by(tables.c.moved_at.desc(), keys.c.seat)
        .limit(1)
    ).first()
    standing = seats.standing_of(connection, latest.table_id) if latest else None
    return PersonSummary(
        person,
        standing.seats[latest.seat].name if latest and standing else "",
        len(own),
        any(device.is_host for device in own),
        count,
        max((device.seen_at for device in own), default=person.created_at),
    )


LISTS: dict[str, Callable[[Connection, Selection], Sequence[object]]] = {
    "people": list_people,
    "tables": list_tables,
    "chat": list_chat,
    "sets": list_sets,
    "pictures": list_pictures,
    "uploads": list_uploads,
}
