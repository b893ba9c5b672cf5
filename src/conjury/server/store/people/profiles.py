"""A person's row: their name, and whether they may come in."""

import unicodedata
from time import time
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, select

from conjury.engine.plaintext import without_controls
from conjury.engine.wording import closest, quoted
from conjury.server.model import new_id
from conjury.server.refusal import Refusal
from conjury.server.store.people.schema import people

_HANDLE_LENGTH = 10


class Person(NamedTuple):
    """`name` is empty until they give one. No two people have the same name."""

    id: str
    handle: str
    name: str
    created_at: float
    admitted: bool
    barred: bool


COLUMNS = tuple(people.c[Person._fields])


def add(connection: Connection, person: str) -> None:
    row = Person(person, new_id(_HANDLE_LENGTH), "", time(), admitted=False, barred=False)
    connection.execute(people.insert(), row._asdict())


def by_id(connection: Connection, person: str) -> Person | None:
    return _find(connection, people.c.id == person)


def by_name(connection: Connection, name: str) -> Person | None:
    return _find(connection, people.c.folded_name == folded(name))


def by_handle(connection: Connection, handle: str) -> Person:
    person = _find(connection, people.c.handle == handle) if handle.isalnum() else None
    if person is None:
        raise Refusal(404, "There is no such person on this server.")
    return person


def called(connection: Connection, name_or_handle: str) -> Person:
    """The handle comes first, or a person could take another's for a name."""
    text = without_controls(name_or_handle)
    person = _find(connection, people.c.handle == text) or by_name(connection, text)
    if person is None:
        names = connection.scalars(select(people.c.name).where(people.c.name != "")).all()
        match = closest(text, names)
        advice = f" Did you mean {quoted(match)}?" if match else ""
        raise Refusal(404, f"Nobody here has the name or id {quoted(text)}.{advice}")
    return person


def rename(connection: Connection, person: str, name: str) -> None:
    if not folded(name) or folded(name) == "you":  # the log calls its reader that
        raise Refusal(422, f"{quoted(name)} cannot be a name." if name else "Give a name.")
    holder = by_name(connection, name)
    if holder is not None and holder.id != person:
        raise Refusal(409, f"Another profile here is already called {quoted(holder.name)}.")
    update(connection, person, name=name, folded_name=folded(name))


def offer_name(connection: Connection, person: str, name: str) -> None:
    """Someone with no name takes the one that they play under, if it is free."""
    known = by_id(connection, person)
    is_free = folded(name) not in ("", "you") and by_name(connection, name) is None
    if known is not None and not known.name and is_free:
        rename(connection, person, name)


def update(connection: Connection, person: str, **columns: object) -> None:
    connection.execute(people.update().where(people.c.id == person).values(columns))


def folded(name: str) -> str:
    """The same for names that differ only in case, width, spaces or invisible characters."""
    letters = unicodedata.normalize("NFKC", name).casefold()
    return "".join(c for c in letters if not c.isspace() and unicodedata.category(c) != "Cf")


def _find(connection: Connection, condition: ColumnElement[bool]) -> Person | None:
    row = connection.execute(select(*COLUMNS).where(condition)).first()
    return None if row is None else Person(*row)
