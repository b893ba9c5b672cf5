"""Reading a round-robin tournament. Its standings follow from its games' results each time."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import inf
from typing import NamedTuple

from sqlalchemy import Connection, func, select

from conjury.engine import Json
from conjury.server.league import standings
from conjury.server.league.places import Outcome
from conjury.server.league.standings import Meeting, Points, StandingsRow
from conjury.server.refusal import Refusal
from conjury.server.store.league.schema import (
    entrants,
    fixtures,
    result_seats,
    results,
    tournaments,
)
from conjury.server.store.people.schema import people
from conjury.server.store.schema import tables

RULINGS: dict[str, Points] = {"1-0": (1, 0), "0-1": (0, 1), "tie": (0.5, 0.5), "0-0": (0, 0)}
_POINTS = {Outcome.WON.value: 1.0, Outcome.TIED.value: 0.5}


class Entrant(NamedTuple):
    number: int
    person: str | None
    left_at: float | None
    handle: str | None
    name: str

    @property
    def is_playing(self) -> bool:
        return self.person is not None and self.left_at is None


class Fixture(NamedTuple):
    """A game on the schedule. `table_id` is set while it has a table, `played` once that ends."""

    number: int
    round: int
    first: Entrant
    second: Entrant
    ruling: str | None
    table_id: str | None
    has_begun: bool
    played: Points | None
    ended_at: float | None

    @property
    def meeting(self) -> Meeting:
        points = self.played if self.ruling is None else RULINGS[self.ruling]
        return Meeting(self.first.number, self.second.number, points)

    def is_for(self, person: str) -> bool:
        return person in (self.first.person, self.second.person)


@dataclass(frozen=True)
class Tournament:
    id: str
    name: str
    game: str
    options: Json
    clock: int | None
    made_at: float
    closed_at: float | None
    entrants: Sequence[Entrant]
    fixtures: Sequence[Fixture]

    @cached_property
    def standings(self) -> list[StandingsRow]:
        return standings.standings(len(self.entrants), self._meetings, self._left)

    @cached_property
    def points(self) -> list[Points | None]:
        """What each fixture counts for, forfeits included."""
        return standings.counted_points(self._meetings, self._left)

    @cached_property
    def to_play(self) -> list[Fixture]:
        return [
            fixture
            for fixture in self.fixtures
            if self.closed_at is None
            and fixture.meeting.points is None
            and fixture.first.is_playing
            and fixture.second.is_playing
        ]

    @property
    def winners(self) -> list[Entrant]:
        """Nobody while games remain."""
        leaders = [row for row in self.standings if row.rank == 1 and row.points]
        return [] if self.to_play else [self.entrants[row.entrant] for row in leaders]

    def to_play_for(self, person: str) -> list[Fixture]:
        return [fixture for fixture in self.to_play if fixture.is_for(person)]

    def entrant(self, person: str) -> Entrant | None:
        return next((entrant for entrant in self.entrants if entrant.person == person), None)

    def fixture(self, number: str) -> Fixture:
        for fixture in self.fixtures:
            if str(fixture.number) == number:
                return fixture
        raise Refusal(404, "This tournament has no such game.")

    @property
    def _meetings(self) -> list[Meeting]:
        return [fixture.meeting for fixture in self.fixtures]

    @property
    def _left(self) -> set[int]:
        return {entrant.number for entrant in self.entrants if entrant.left_at is not None}


def latest(connection: Connection, most: int | None = None) -> list[Tournament]:
    query = select(tournaments.c.id).order_by(tournaments.c.made_at.desc()).limit(most)
    return [read(connection, found) for found in connection.scalars(query).all()]


def read(connection: Connection, tournament_id: str) -> Tournament:
    query = tournaments.select().where(tournaments.c.id == tournament_id)
    row = connection.execute(query).mappings().first() if tournament_id.isalnum() else None
    if row is None:
        raise Refusal(404, "There is no such tournament on this server.")
    entered = connection.execute(
        select(*entrants.c["number", "person", "left_at"], people.c.handle)
        .add_columns(func.coalesce(people.c.name, "Former player"))
        .outerjoin_from(entrants, people, people.c.id == entrants.c.person)
        .where(entrants.c.tournament == tournament_id)
        .order_by(entrants.c.number)
    )
    field = [Entrant(*entrant) for entrant in entered]
    schedule = _fixtures(connection, tournament_id, field, row["closed_at"])
    stored: Json = {**row, "options": json.loads(row["options"])}
    return Tournament(**stored, entrants=field, fixtures=schedule)


def _fixtures(
    connection: Connection, tournament_id: str, field: Sequence[Entrant], closed_at: float | None
) -> list[Fixture]:
    """A game that ends after a player has left, or the tournament is closed, does not count."""
    here, seats = fixtures.c.tournament == tournament_id, result_seats.c
    outcomes = select(seats.table_id, seats.seat, seats.outcome).where(
        seats.table_id.in_(select(fixtures.c.table_id).where(here))
    )
    points = {
        (row.table_id, row.seat): _POINTS.get(row.outcome, 0.0)
        for row in connection.execute(outcomes)
    }
    query = (
        select(fixtures, tables.c.id.label("existing"), tables.c.to_move, results.c.ended_at)
        .outerjoin_from(fixtures, tables, tables.c.id == fixtures.c.table_id)
        .outerjoin(results, results.c.table_id == fixtures.c.table_id)
        .where(here)
        .order_by(fixtures.c.number)
    )
    schedule = []
    for row in connection.execute(query):
        first, second = field[row.first], field[row.second]
        deadline = min(closed_at or inf, first.left_at or inf, second.left_at or inf)
        counts = row.ended_at is not None and row.ended_at <= deadline
        schedule.append(
            Fixture(
                row.number,
                row.round,
                first,
                second,
                row.ruling,
                table_id=row.existing,
                has_begun=row.to_move is not None or row.ended_at is not None,
                played=(points[row.table_id, 0], points[row.table_id, 1]) if counts else None,
                ended_at=row.ended_at if counts else None,
            )
        )
    return schedule
