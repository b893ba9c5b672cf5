"""Codes that a person can type, or open as a link. Only their digests are stored."""

from enum import StrEnum
from time import time
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, func, select

from conjury.server.model import digest, new_id
from conjury.server.store.people.schema import codes


class CodeKind(StrEnum):
    DEVICE = "device"  # adds a device to a profile
    RECOVERY = "recovery"  # the same, again and again, until it is replaced
    RESCUE = "rescue"  # the same, made by the host for someone who has lost everything
    HOST = "host"  # opens the host's tools on a device


class Code(NamedTuple):
    digest: str
    kind: str
    person: str | None
    made_at: float


# A letter has almost 5 bits. The longer a code lasts, the longer it must resist a stolen back-up.
_LETTERS = {CodeKind.DEVICE: 12, CodeKind.RECOVERY: 24, CodeKind.RESCUE: 16, CodeKind.HOST: 16}
SECONDS = {CodeKind.DEVICE: 15 * 60, CodeKind.RESCUE: 3 * 24 * 3600, CodeKind.HOST: 3600}


def issue(connection: Connection, kind: CodeKind, person: str | None) -> str:
    """A new code, in groups of four. It replaces the person's earlier ones of that kind."""
    letters = new_id(_LETTERS[kind])
    revoke(connection, kind, person)
    connection.execute(codes.insert(), Code(digest(letters), kind.value, person, time())._asdict())
    return "-".join(letters[n : n + 4] for n in range(0, len(letters), 4)).upper()


def revoke(connection: Connection, kind: CodeKind, person: str | None) -> None:
    connection.execute(codes.delete().where(_of(kind, person)))


def find(connection: Connection, typed: str) -> Code | None:
    """Case, spaces and dashes do not matter, and a whole link will do."""
    letters = "".join(filter(str.isalnum, typed.rpartition("#")[2])).lower()
    query = select(*codes.c[Code._fields]).where(codes.c.digest == digest(letters))
    row = connection.execute(query).first()
    if row is None or (row.kind in SECONDS and time() > row.made_at + SECONDS[row.kind]):
        return None
    return Code(*row)


def spend(connection: Connection, code: Code) -> bool:
    """Whether it was still there to be used. Of two who race for it, one wins."""
    if code.kind == CodeKind.RECOVERY:
        return True
    return bool(connection.execute(codes.delete().where(codes.c.digest == code.digest)).rowcount)


def made_at(connection: Connection, kind: CodeKind, person: str) -> float | None:
    query = select(func.max(codes.c.made_at)).where(_of(kind, person))
    moment: float | None = connection.scalar(query)
    return moment


def _of(kind: CodeKind, person: str | None) -> ColumnElement[bool]:
    return (codes.c.kind == kind.value) & (codes.c.person == person)
