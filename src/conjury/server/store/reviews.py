"""Reviews, asked for and done. Run these through `Store.run` and `Store.ask`."""

from time import time
from typing import NamedTuple

from sqlalchemy import Connection, func, select

from conjury.server.refusal import Refusal
from conjury.server.store.notices import announce
from conjury.server.store.portable import upsert
from conjury.server.store.schema import leases, reviews

REVIEWS = "reviews"  # the topic of the notice that one has been asked for
LEASE_PREFIX = "review "

_UNFINISHED = reviews.c.review.is_(None) & reviews.c.failure.is_(None)
_LEASED = (LEASE_PREFIX + reviews.c.id).in_(select(leases.c.name))


class StoredReview(NamedTuple):
    """`ahead` is 0 once a server has it, and till then counts those that were asked for first."""

    review: str | None
    failure: str | None
    jobs_done: int
    jobs: int
    ahead: int

    @property
    def is_unfinished(self) -> bool:
        return self.review is None and self.failure is None


def ask_for(connection: Connection, replay_id: str, unusable: str | None, limit: int) -> None:
    """Unless it is under way, or has been done since the review `unusable` was read."""
    stored = read(connection, replay_id)
    if stored is not None and (stored.is_unfinished or stored.review not in (None, unusable)):
        return
    if connection.execute(select(func.count()).where(_UNFINISHED)).scalar_one() >= limit:
        raise Refusal(
            429,
            f"This server is at its limit of {limit} reviews waiting. Try again in a few minutes.",
        )
    blank = dict.fromkeys(("review", "failure", "jobs_done", "jobs"))
    upsert(connection, reviews, {"id": replay_id, "asked_at": time(), **blank})
    announce(connection, REVIEWS, replay_id)


def update(connection: Connection, replay_id: str, **columns: object) -> None:
    """Note an unfinished review's progress, its `review` or its `failure`."""
    same = reviews.c.id == replay_id
    connection.execute(reviews.update().where(same, _UNFINISHED).values(columns))


def drop(connection: Connection, replay_id: str) -> None:
    connection.execute(reviews.delete().where(reviews.c.id == replay_id))


def read(connection: Connection, replay_id: str) -> StoredReview | None:
    query = select(reviews, _LEASED.label("is_leased")).where(reviews.c.id == replay_id)
    if (row := connection.execute(query).first()) is None:
        return None
    stored = StoredReview(row.review, row.failure, row.jobs_done or 0, row.jobs or 0, 0)
    if row.is_leased or not stored.is_unfinished:
        return stored
    earlier = select(func.count()).where(_UNFINISHED, reviews.c.asked_at < row.asked_at)
    return stored._replace(ahead=connection.execute(earlier).scalar_one())


def unclaimed(connection: Connection) -> list[str]:
    """The unfinished ones that no server has a lease on."""
    query = select(reviews.c.id).where(_UNFINISHED, ~_LEASED).order_by(reviews.c.asked_at)
    return list(connection.scalars(query))
