"""Writing results, and moving the ratings by them.

A result is written in the same commit as its game's last move, so it is there exactly once. Tables
commit side by side, but ratings must move one game at a time. So a result waits as `pending`, and
whoever next reads the league calls `settle` first.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Row, select

from conjury.server.league.places import Outcome
from conjury.server.league.ratings import NEWCOMER, RatedSeat, Rating, rating_after
from conjury.server.store.league.schema import fixtures, ratings, result_seats, results
from conjury.server.store.portable import upsert


class SeatResult(NamedTuple):
    """Until the game is settled, only a bot has its rating here."""

    seat: int
    person: str | None
    bot: str | None
    side: int
    place: int
    outcome: str
    score: int
    mu: float | None = None
    sigma: float | None = None


class GameResult(NamedTuple):
    table_id: str
    game: str
    ended_at: float
    unrated: str | None
    seats: Sequence[SeatResult]


def add(connection: Connection, result: GameResult) -> None:
    row = result._asdict()
    seats = [{"table_id": result.table_id, **seat._asdict()} for seat in row.pop("seats")]
    connection.execute(results.insert(), {**row, "pending": result.unrated is None})
    connection.execute(result_seats.insert(), seats)


def has_pending(connection: Connection) -> bool:
    return (
        connection.scalar(select(results.c.table_id).where(results.c.pending).limit(1)) is not None
    )


def settle(connection: Connection, most: int | None = None) -> None:
    """Rate the pending games, oldest first."""
    pending = select(results.c.table_id, results.c.game).where(results.c.pending)
    pending = pending.order_by(results.c.ended_at, results.c.table_id).limit(most)
    for table_id, game in connection.execute(pending).all():
        seats = _seats(connection, table_id)
        _rate(connection, game, seats, [seat for seat in seats if seat.person is not None])
        connection.execute(
            results.update().where(results.c.table_id == table_id).values(pending=False)
        )


def merge(connection: Connection, old: str, new: str) -> None:
    """The one profile is rated afresh over the games of both. Nobody else's rating moves."""
    settle(connection)
    seats = result_seats.c
    if connection.scalar(select(seats.seat).where(seats.person == old).limit(1)) is None:
        return
    met = select(seats.table_id).where(seats.person == old, seats.table_id.in_(_played_by(new)))
    _disown(connection, seats.person.in_([old, new]), connection.scalars(met).all())
    connection.execute(result_seats.update().where(seats.person == old).values(person=new))
    connection.execute(ratings.delete().where(ratings.c.person.in_([old, new])))
    rated = (
        select(results.c.table_id, results.c.game)
        .where(results.c.table_id.in_(_played_by(new)), results.c.unrated.is_(None))
        .where(~results.c.pending)  # one that has ended since `settle` is for the next to rate
        .order_by(results.c.ended_at, results.c.table_id)
    )
    for table_id, game in connection.execute(rated).all():
        all_seats = _seats(connection, table_id)
        _rate(connection, game, all_seats, [seat for seat in all_seats if seat.person == new])


def erase(connection: Connection, person: str) -> None:
    """A result stays for the other people in it, who keep what they won or lost by it."""
    settle(connection)
    for table_id in connection.scalars(_played_by(person)).all():
        _disown(connection, result_seats.c.person == person, [table_id])


def _played_by(person: str) -> Any:
    own = result_seats.alias()
    return select(own.c.table_id).where(own.c.person == person)


def _disown(connection: Connection, whose: ColumnElement[bool], table_ids: Sequence[str]) -> None:
    """A result that is then nobody's goes, unless a tournament's standings rest on it."""
    seats = result_seats.c
    for table_id in table_ids:
        here = seats.table_id == table_id
        nobody = {"person": None, "new_mu": None}
        connection.execute(result_seats.update().where(here, whose).values(nobody))
        owned = select(seats.seat).where(here, seats.person.is_not(None)).exists()
        counted = select(fixtures.c.number).where(fixtures.c.table_id == table_id).exists()
        if not connection.scalar(select(owned | counted)):
            connection.execute(result_seats.delete().where(here))
            connection.execute(results.delete().where(results.c.table_id == table_id))


def _seats(connection: Connection, table_id: str) -> Sequence[Row[Any]]:
    query = result_seats.select().where(result_seats.c.table_id == table_id)
    return connection.execute(query.order_by(result_seats.c.seat)).all()


def _rate(
    connection: Connection, game: str, seats: Sequence[Row[Any]], moving: Sequence[Row[Any]]
) -> None:
    """Those `moving` start from their ratings of now, and the rest count as they are stored."""
    query = ratings.select().where(
        ratings.c.game == game, ratings.c.person.in_([seat.person for seat in moving])
    )
    known = {row.person: row for row in connection.execute(query)}

    def before(seat: Row[Any]) -> Rating:
        source = known.get(seat.person) if seat in moving else seat
        return NEWCOMER if source is None or source.mu is None else Rating(source.mu, source.sigma)

    field = [RatedSeat(seat.side, seat.place, before(seat)) for seat in seats]
    for seat in moving:
        new, row = rating_after(field, seat.seat), known.get(seat.person)
        games, wins = (0, 0) if row is None else (row.games, row.wins)
        tally = {"games": games + 1, "wins": wins + (seat.outcome == Outcome.WON)}
        upsert(connection, ratings, {"person": seat.person, "game": game, **new._asdict(), **tally})
        connection.execute(
            result_seats.update()
            .where(result_seats.c.table_id == seat.table_id, result_seats.c.seat == seat.seat)
            .values(**before(seat)._asdict(), new_mu=new.mu)
        )
