"""Reading results and ratings. Have `results.settle` run first, or the latest games are unrated."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Select, or_, select, true

from conjury.engine import Json
from conjury.server.league.eligibility import Unrated
from conjury.server.league.ratings import PROVISIONAL_GAMES
from conjury.server.store.league.schema import fixtures, ratings, result_seats, results, tournaments
from conjury.server.store.people.schema import people
from conjury.server.store.schema import tables


class Member(NamedTuple):
    """Someone who has a name, and is not barred."""

    id: str
    handle: str
    name: str


class RatingRow(NamedTuple):
    handle: str
    name: str
    game: str
    mu: float
    games: int
    wins: int

    @property
    def is_provisional(self) -> bool:
        return self.games < PROVISIONAL_GAMES


class PastSeat(NamedTuple):
    """`name` is the profile's name of today, and is empty for anyone who has none."""

    person: str | None
    handle: str | None
    name: str | None
    bot: str | None
    seat: int
    side: int
    place: int
    outcome: str
    score: int
    mu: float | None
    new_mu: float | None

    @property
    def change(self) -> int | None:
        """Between the ratings as they are shown, so that the changes add up."""
        return (
            None if self.mu is None or self.new_mu is None else round(self.new_mu) - round(self.mu)
        )

    @property
    def shown_name(self) -> str:
        return f"{self.bot.capitalize()} bot" if self.bot else self.name or "A guest"


class PastGame(NamedTuple):
    table_id: str
    game: str
    ended_at: float
    unrated: Unrated | None
    tournament: str | None  # its name
    seats: Sequence[PastSeat]

    @property
    def sides(self) -> int:
        return len({seat.side for seat in self.seats})

    def seat_of(self, person: str) -> PastSeat | None:
        return next((seat for seat in self.seats if seat.person == person), None)


class RatingPoint(NamedTuple):
    ended_at: float
    mu: float


class ResultFilter(NamedTuple):
    """Someone's unrated games are shown only to the players, and to the host: `viewer` `None`."""

    viewer: str | None
    person: str | None = None
    game: str | None = None
    table_id: str | None = None


_IS_MEMBER = (people.c.name != "") & ~people.c.barred


def members(connection: Connection) -> list[Member]:
    query = select(*people.c[Member._fields]).where(_IS_MEMBER).order_by(people.c.folded_name)
    return [Member(*row) for row in connection.execute(query)]


def members_ratings(connection: Connection) -> list[RatingRow]:
    """In every game, the highest first."""
    return _ratings(connection, _IS_MEMBER)


def ratings_of(connection: Connection, person: str) -> list[RatingRow]:
    return _ratings(connection, people.c.id == person)


def rating_points(connection: Connection, person: str, game: str) -> list[RatingPoint]:
    seats = result_seats.c
    query = (
        select(results.c.ended_at, seats.new_mu)
        .join_from(result_seats, results, results.c.table_id == seats.table_id)
        .where(seats.person == person, results.c.game == game, seats.new_mu.is_not(None))
        .order_by(results.c.ended_at, results.c.table_id)
    )
    return [RatingPoint(*row) for row in connection.execute(query)]


def past_games(
    connection: Connection, wanted: ResultFilter, skip: int = 0, most: int | None = None
) -> list[PastGame]:
    """The latest first."""
    chosen = (
        select(results.c.table_id)
        .where(_visible_to(wanted.viewer), *_matching(wanted))
        .order_by(results.c.ended_at.desc(), results.c.table_id.desc())
        .offset(skip)
        .limit(most)
    )
    seats = result_seats.c
    query = (
        select(seats.table_id, seats.person, people.c.handle, people.c.name)
        .add_columns(*seats[PastSeat._fields[3:]])
        .outerjoin_from(result_seats, people, people.c.id == seats.person)
        .where(seats.table_id.in_(chosen))
        .order_by(seats.place, seats.seat)
    )
    seated = defaultdict(list)
    for table_id, *seat in connection.execute(query):
        seated[table_id].append(PastSeat(*seat))
    games = (
        chosen.add_columns(*results.c["game", "ended_at", "unrated"], tournaments.c.name)
        .outerjoin_from(results, fixtures, fixtures.c.table_id == results.c.table_id)
        .outerjoin(tournaments, tournaments.c.id == fixtures.c.tournament)
    )
    return [
        PastGame(table_id, game, ended_at, why and Unrated(why), tournament, seated[table_id])
        for table_id, game, ended_at, why, tournament in connection.execute(games)
    ]


def replayable(connection: Connection, games: Sequence[PastGame], viewer: str) -> set[str]:
    """The tables that the viewer may be linked to. An id opens a table's chat, so it stays with its
    players, unless the game is a tournament's."""
    allowed = [game.table_id for game in games if game.tournament or game.seat_of(viewer)]
    return set(connection.scalars(select(tables.c.id).where(tables.c.id.in_(allowed))))


def export(connection: Connection, person: str) -> list[Json]:
    seats = result_seats.c
    query = (
        select(*results.c["table_id", "game", "ended_at", "unrated"])
        .add_columns(*seats["seat", "place", "outcome", "score", "mu", "new_mu"])
        .join_from(result_seats, results, results.c.table_id == seats.table_id)
        .where(seats.person == person)
        .order_by(results.c.ended_at)
    )
    return [dict(row) for row in connection.execute(query).mappings()]


def _ratings(connection: Connection, whose: ColumnElement[bool]) -> list[RatingRow]:
    query = (
        select(people.c.handle, people.c.name, *ratings.c[RatingRow._fields[2:]])
        .join_from(ratings, people, people.c.id == ratings.c.person)
        .where(whose)
        .order_by(ratings.c.mu.desc(), people.c.folded_name)
    )
    return [RatingRow(*row) for row in connection.execute(query)]


def _visible_to(viewer: str | None) -> ColumnElement[bool]:
    if viewer is None:
        return true()
    of_members = results.c.table_id.in_(_played_by(_IS_MEMBER))
    own = results.c.table_id.in_(_played_by(people.c.id == viewer))
    return or_(own, results.c.unrated.is_(None) & of_members)


def _matching(wanted: ResultFilter) -> list[ColumnElement[bool]]:
    conditions: list[ColumnElement[bool]] = []
    if wanted.person is not None:
        conditions.append(results.c.table_id.in_(_played_by(people.c.id == wanted.person)))
    if wanted.game is not None:
        conditions.append(results.c.game == wanted.game)
    if wanted.table_id is not None:
        conditions.append(results.c.table_id == wanted.table_id)
    return conditions


def _played_by(whom: ColumnElement[bool]) -> Select[Any]:
    seats = result_seats.alias()
    query = select(seats.c.table_id).join_from(seats, people, people.c.id == seats.c.person)
    return query.where(whom).correlate(None)
