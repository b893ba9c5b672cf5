"""Card sets saved under a name. A save adds a version, and nothing changes one."""

import json
from time import time
from typing import NamedTuple

from sqlalchemy import Connection, func, select

from conjury.engine.wording import counted, quoted, unknown
from conjury.server.model import compact
from conjury.server.refusal import Refusal
from conjury.server.settings import Limits
from conjury.server.store.schema import saved_sets

Rows = list[dict[str, str]]
_SETS = saved_sets.c


class Version(NamedTuple):
    name: str
    version: int
    saved_at: float
    saved_by: str


def names(connection: Connection, game: str) -> list[str]:
    return [latest.name for latest in latest_versions(connection, game)]


def latest_versions(connection: Connection, game: str) -> list[Version]:
    """One for each set. The last saved comes first."""
    last = [func.max(_SETS[field]) for field in ("version", "saved_at", "saved_by")]
    query = select(_SETS.name, *last).where(_SETS.game == game).group_by(_SETS.name)
    return [Version(*row) for row in connection.execute(query.order_by(last[1].desc()))]


def versions(connection: Connection, game: str, name: str) -> list[Version]:
    """The latest comes first."""
    query = select(*_SETS[Version._fields]).where(_SETS.game == game, _SETS.name == name)
    return [Version(*row) for row in connection.execute(query.order_by(_SETS.version.desc()))]


def rows(connection: Connection, game: str, name: str, version: int | None = None) -> Rows | None:
    """One version of a set, by default the latest."""
    query = select(_SETS.rows).where(_SETS.game == game, _SETS.name == name)
    if version is not None:
        query = query.where(_SETS.version == version)
    stored = connection.scalar(query.order_by(_SETS.version.desc()).limit(1))
    return None if stored is None else json.loads(stored)


def save(
    connection: Connection,
    game: str,
    name: str,
    cards: Rows,
    person: str,
    limits: Limits,
    after: int | None = None,
) -> Version:
    """Add a version, unless the latest has these very cards.

    A name belongs to the person who first used it, so that nobody changes what another's set
    means. Names that differ only in letter case are one name. `after` is the version that
    the saver takes for the latest.
    """
    known = names(connection, game)
    name = next((other for other in known if other.casefold() == name.casefold()), name)
    earlier = versions(connection, game, name)
    if earlier and earlier[0].saved_by != person:
        raise Refusal(409, f"{quoted(name)} was saved by someone else. Choose another name.")
    if earlier and rows(connection, game, name) == cards:
        return earlier[0]
    if earlier and after not in (None, earlier[0].version):
        raise Refusal(409, f"Version {earlier[0].version} of {quoted(name)} was saved meanwhile.")
    if not earlier and len(known) >= limits.saved_sets:
        raise _full(f"{counted(limits.saved_sets, 'set')} for a game")
    if connection.execute(select(func.count(_SETS.version))).scalar_one() >= limits.saved_versions:
        raise _full(counted(limits.saved_versions, "version"))
    saved = Version(name, earlier[0].version + 1 if earlier else 1, time(), person)
    columns = {"game": game, "rows": compact(cards), **saved._asdict()}
    connection.execute(saved_sets.insert(), columns)
    return saved


def delete(connection: Connection, game: str, name: str, saved_by: str | None = None) -> None:
    """A set and all its versions. With `saved_by`, only if it is theirs. Tables have a copy."""
    if not (earlier := versions(connection, game, name)):
        raise Refusal(404, unknown(name, "a saved set of that game", names(connection, game)))
    if saved_by not in (None, earlier[0].saved_by):
        raise Refusal(403, "Only the person who saved a set can delete it.")
    connection.execute(saved_sets.delete().where(_SETS.game == game, _SETS.name == name))


def _full(limit: str) -> Refusal:
    return Refusal(507, f"This server keeps at most {limit}. Download your set to keep it.")
