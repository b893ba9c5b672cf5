"""Which person each browser's cookie stands for."""

from time import time
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, select

from conjury.server.store.people import profiles
from conjury.server.store.people.profiles import Person
from conjury.server.store.people.schema import devices, people


class Device(NamedTuple):
    """`person` is `None` once it is signed out."""

    digest: str
    person: str | None
    label: str
    came_with: str
    added_at: float
    seen_at: float
    is_host: bool


_COLUMNS = tuple(devices.c[Device._fields])
_WITH_PEOPLE = select(*_COLUMNS, *profiles.COLUMNS).outerjoin_from(
    devices, people, devices.c.person == people.c.id
)


def find(connection: Connection, digests: list[str]) -> dict[str, tuple[Device, Person | None]]:
    """Those of the devices that are known, each with its person."""
    found = {}
    for row in connection.execute(_WITH_PEOPLE.where(devices.c.digest.in_(digests))):
        device, person = row[: len(_COLUMNS)], row[len(_COLUMNS) :]
        found[device[0]] = (Device(*device), Person(*person) if person[0] else None)
    return found


def of_person(connection: Connection, person: str) -> list[Device]:
    query = select(*_COLUMNS).where(devices.c.person == person).order_by(devices.c.added_at)
    return [Device(*row) for row in connection.execute(query)]


def enrol(connection: Connection, digest: str, label: str) -> None:
    """Give a browser that is not yet known a profile of its own."""
    if not find(connection, [digest]):
        profiles.add(connection, digest)
        device = Device(digest, digest, label, "", time(), time(), is_host=False)
        connection.execute(devices.insert(), device._asdict())


def update(connection: Connection, digest: str, **columns: object) -> None:
    connection.execute(devices.update().where(devices.c.digest == digest).values(columns))


def see(connection: Connection, digest: str, label: str) -> None:
    signed_in = (devices.c.digest == digest) & devices.c.person.is_not(None)
    connection.execute(devices.update().where(signed_in).values(label=label, seen_at=time()))


def sign_out(connection: Connection, which: ColumnElement[bool]) -> None:
    nothing = {"label": "", "came_with": "", "added_at": 0, "seen_at": 0, "is_host": False}
    connection.execute(devices.update().where(which).values(person=None, **nothing))


def dismiss_hosts(connection: Connection) -> int:
    return connection.execute(
        devices.update().where(devices.c.is_host).values(is_host=False)
    ).rowcount
