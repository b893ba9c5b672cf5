"""Pictures for cards. A name means one content for good, and each uploader has a row of it."""

from collections.abc import Collection
from time import time

from sqlalchemy import Connection, func, select

from conjury.engine.wording import counted
from conjury.server.refusal import Refusal
from conjury.server.settings import Limits
from conjury.server.store.schema import pictures

_PICTURES = pictures.c


def add(connection: Connection, name: str, content: bytes, person: str, limits: Limits) -> None:
    own = names_of(connection, person)
    if name in own:
        return
    if len(own) >= limits.own_pictures:
        most = counted(limits.own_pictures, "picture")
        raise Refusal(507, f"This server keeps at most {most} of yours. Remove one first.")
    if connection.execute(select(func.count(_PICTURES.name))).scalar_one() >= limits.pictures:
        raise Refusal(507, f"This server is at its limit of {counted(limits.pictures, 'picture')}.")
    row = {"name": name, "uploaded_by": person, "uploaded_at": time(), "content": content}
    connection.execute(pictures.insert(), row)


def names_of(connection: Connection, person: str) -> list[str]:
    """The last uploaded comes first."""
    query = select(_PICTURES.name).where(_PICTURES.uploaded_by == person)
    return list(connection.scalars(query.order_by(_PICTURES.uploaded_at.desc())))


def known(connection: Connection, names: Collection[str]) -> set[str]:
    return set(connection.scalars(select(_PICTURES.name).where(_PICTURES.name.in_(names))))


def read(connection: Connection, names: Collection[str]) -> dict[str, bytes]:
    """Those of these pictures that are here."""
    query = select(_PICTURES.name, _PICTURES.content).where(_PICTURES.name.in_(names))
    return {row.name: row.content for row in connection.execute(query)}


def remove(connection: Connection, name: str, person: str) -> None:
    own = (_PICTURES.name == name) & (_PICTURES.uploaded_by == person)
    if not connection.execute(pictures.delete().where(own)).rowcount:
        raise Refusal(404, "You have no picture of that name.")


def delete(connection: Connection, name: str) -> None:
    """For the host: whoever uploaded it."""
    if not connection.execute(pictures.delete().where(_PICTURES.name == name)).rowcount:
        raise Refusal(404, "There is no such picture on this server.")
