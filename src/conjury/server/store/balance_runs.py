"""The Cards page's runs, asked for and done. Use these through `Store.run` and `Store.ask`."""

from time import time
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Row, func, select

from conjury.engine.wording import counted
from conjury.server.model import new_id
from conjury.server.refusal import Refusal
from conjury.server.settings import Limits
from conjury.server.store.notices import announce
from conjury.server.store.schema import balance_runs, leases

BALANCE_RUNS = "balance runs"  # the topic of the notice that one has been asked for
LEASE_PREFIX = "balance "
KEPT_FOR_EACH = 20  # of one person's runs

_RUNS = balance_runs.c
_UNFINISHED = _RUNS.request.is_not(None)
_LEASED = (LEASE_PREFIX + _RUNS.id).in_(select(leases.c.name))


class NewRun(NamedTuple):
    asked_by: str
    game: str
    kind: str
    source: str
    digest: str
    request: str


class RunStanding(NamedTuple):
    """`ahead` counts the unfinished runs that were asked for before this one."""

    id: str
    game: str
    kind: str
    source: str
    digest: str
    begun_at: float | None
    done: int
    total: int
    finish_early: bool
    failure: str | None
    is_unfinished: bool
    is_leased: bool
    ahead: int


def ask_for(connection: Connection, run: NewRun, limits: Limits) -> str:
    """The run's id. Asking again for the one under way, as a double tap does, is no fault."""
    own = _RUNS.asked_by == run.asked_by
    if busy := connection.execute(select(_RUNS.id, _RUNS.request).where(own, _UNFINISHED)).first():
        if busy.request == run.request:
            return str(busy.id)
        raise Refusal(409, "You have a run under way. Wait for it, or cancel it.")
    if (
        connection.execute(select(func.count()).where(_UNFINISHED)).scalar_one()
        >= limits.balance_queue
    ):
        raise Refusal(
            429,
            f"This server is at its limit of {counted(limits.balance_queue, 'balance run')} at a "
            "time. Try again in a few minutes.",
        )
    connection.execute(balance_runs.delete().where(own, _RUNS.failure.is_not(None)))
    run_id, blank = new_id(14), {"done": 0, "total": 0, "finish_early": False}
    row = {"id": run_id, "asked_at": time(), **run._asdict(), **blank}
    connection.execute(balance_runs.insert(), row)
    announce(connection, BALANCE_RUNS, run_id)
    return run_id


def update(connection: Connection, run_id: str, **columns: object) -> None:
    """Change a run that is unfinished."""
    connection.execute(balance_runs.update().where(_RUNS.id == run_id, _UNFINISHED).values(columns))


def finish(connection: Connection, run_id: str, kept: int, **outcome: object) -> None:
    """Store its `result` and `report`, or its `failure`. The oldest runs make room for it."""
    update(connection, run_id, request=None, **outcome)
    person = connection.scalar(select(_RUNS.asked_by).where(_RUNS.id == run_id))
    _keep_latest(connection, KEPT_FOR_EACH, _RUNS.asked_by == person)
    _keep_latest(connection, kept)


def _keep_latest(connection: Connection, kept: int, *among: ColumnElement[bool]) -> None:
    finished = select(_RUNS.id).where(~_UNFINISHED, *among).order_by(_RUNS.asked_at.desc())
    if surplus := list(connection.scalars(finished.offset(kept))):
        connection.execute(balance_runs.delete().where(_RUNS.id.in_(surplus)))


def remove(connection: Connection, run_id: str, person: str) -> None:
    """If it is unfinished, whichever server has it sees that it is gone, and stops."""
    connection.execute(balance_runs.delete().where(_RUNS.id == run_id, _RUNS.asked_by == person))


def finish_early(connection: Connection, run_id: str, person: str) -> None:
    own = (_RUNS.id == run_id) & (_RUNS.asked_by == person)
    connection.execute(balance_runs.update().where(own).values(finish_early=True))


def read(connection: Connection, run_id: str, *columns: str) -> Row[Any] | None:
    return connection.execute(select(*_RUNS[columns]).where(_RUNS.id == run_id)).first()


def of_person(connection: Connection, person: str, game: str) -> list[RunStanding]:
    """Their runs of this game, and any that is under way in another. The latest comes first."""
    others = balance_runs.alias()
    is_ahead = others.c.request.is_not(None) & (others.c.asked_at < _RUNS.asked_at)
    ahead = select(func.count()).select_from(others).where(is_ahead).scalar_subquery()
    query = (
        select(*_RUNS[RunStanding._fields[:-3]], _UNFINISHED, _LEASED, ahead)
        .where(_RUNS.asked_by == person, (_RUNS.game == game) | _UNFINISHED)
        .order_by(_RUNS.asked_at.desc())
    )
    return [RunStanding._make(row) for row in connection.execute(query)]


def unclaimed(connection: Connection) -> list[str]:
    """The unfinished ones that no server has a lease on, in the order of asking."""
    query = select(_RUNS.id).where(_UNFINISHED, ~_LEASED).order_by(_RUNS.asked_at)
    return list(connection.scalars(query))
