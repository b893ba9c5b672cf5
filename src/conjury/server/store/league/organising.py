"""Changes to a tournament: making it, a table for one of its games, rulings, and leaving."""

from collections.abc import Sequence
from time import time

from sqlalchemy import ColumnElement, Connection, select

from conjury.engine import Json
from conjury.engine.wording import quoted
from conjury.server.league.round_robin import pairings
from conjury.server.model import compact, new_id
from conjury.server.refusal import Refusal
from conjury.server.store.league import history, waiting
from conjury.server.store.league.schema import entrants, fixtures, tournaments
from conjury.server.store.league.tournaments import Fixture, Tournament, read

FEWEST_ENTRANTS, MOST_ENTRANTS = 2, 32
_ID_LENGTH = 8


class FixtureTaken(Refusal):
    def __init__(self) -> None:
        super().__init__(409, "That game already has a table. Try again.")


def create(
    connection: Connection,
    name: str,
    game: str,
    options: Json,
    clock: int | None,
    cycles: int,
    handles: Sequence[str],
) -> str:
    """Returns its id. The order of `handles` decides the rounds and the seats."""
    members = {member.handle: member.id for member in history.members(connection)}
    if not FEWEST_ENTRANTS <= len(set(handles)) == len(handles) <= MOST_ENTRANTS:
        raise Refusal(422, f"Choose from {FEWEST_ENTRANTS} to {MOST_ENTRANTS} different members.")
    if not set(handles) <= set(members):
        raise Refusal(422, "One of those people is not a member here. Reload the page.")
    if connection.scalar(select(tournaments.c.id).where(tournaments.c.name == name)):
        raise Refusal(409, f"There is already a tournament called {quoted(name)}.")
    made = new_id(_ID_LENGTH)
    terms = {"name": name, "game": game, "options": compact(options), "clock": clock}
    connection.execute(tournaments.insert(), {"id": made, "made_at": time(), **terms})
    field = [{"person": members[handle]} for handle in handles]
    schedule = [pairing._asdict() for pairing in pairings(len(handles), cycles)]
    for table, rows in ((entrants, field), (fixtures, schedule)):
        numbered = [{"tournament": made, "number": n, **row} for n, row in enumerate(rows)]
        connection.execute(table.insert(), numbered)
    return made


def check_playable(tournament: Tournament, fixture: Fixture) -> None:
    if fixture not in tournament.to_play:
        raise Refusal(409, "That game is no longer to be played.")


def give_table(connection: Connection, tournament_id: str, number: int, table_id: str) -> None:
    """Run it in the commit that makes the table, so that a game never has two."""
    tournament = read(connection, tournament_id)
    fixture = tournament.fixtures[number]
    check_playable(tournament, fixture)
    if fixture.table_id is not None:
        raise FixtureTaken
    connection.execute(
        fixtures.update().where(_is(tournament_id, number)).values(table_id=table_id)
    )


def rule(connection: Connection, tournament_id: str, number: str, ruling: str | None) -> None:
    """The host decides a game or, with `None`, takes that back. It moves no rating."""
    fixture = read(connection, tournament_id).fixture(number)
    connection.execute(
        fixtures.update().where(_is(tournament_id, fixture.number)).values(ruling=ruling)
    )
    _call_off_needless(connection, tournament_id)


def leave(connection: Connection, tournament_id: str, person: str) -> None:
    """It changes nothing for someone who has no game left."""
    tournament = read(connection, tournament_id)
    if tournament.entrant(person) is None:
        raise Refusal(409, "Only a player in this tournament can leave it.")
    if tournament.to_play_for(person):
        own = (entrants.c.tournament == tournament_id) & (entrants.c.person == person)
        connection.execute(entrants.update().where(own).values(left_at=time()))
        _call_off_needless(connection, tournament_id)


def close(connection: Connection, tournament_id: str) -> None:
    """The standings stay as they are, and games that were not played count for nobody."""
    if read(connection, tournament_id).closed_at is None:
        same = tournaments.c.id == tournament_id
        connection.execute(tournaments.update().where(same).values(closed_at=time()))
        _call_off_needless(connection, tournament_id)


def delete(connection: Connection, tournament_id: str) -> None:
    """Its games stay in their players' histories and ratings."""
    close(connection, tournament_id)
    for table in (fixtures, entrants):
        connection.execute(table.delete().where(table.c.tournament == tournament_id))
    connection.execute(tournaments.delete().where(tournaments.c.id == tournament_id))


def merge(connection: Connection, old: str, new: str) -> None:
    """Where both profiles were entered, the one that goes leaves."""
    for tournament_id in set(_entered(connection, old)) & set(_entered(connection, new)):
        _remove_entrant(connection, tournament_id, old)
    connection.execute(entrants.update().where(entrants.c.person == old).values(person=new))


def erase(connection: Connection, person: str) -> None:
    for tournament_id in _entered(connection, person):
        _remove_entrant(connection, tournament_id, person)


def export(connection: Connection, person: str) -> list[Json]:
    query = (
        select(*tournaments.c["name", "game", "made_at"], entrants.c.left_at)
        .join_from(entrants, tournaments, tournaments.c.id == entrants.c.tournament)
        .where(entrants.c.person == person)
        .order_by(tournaments.c.made_at)
    )
    return [dict(row) for row in connection.execute(query).mappings()]


def _is(tournament_id: str, number: int) -> ColumnElement[bool]:
    return (fixtures.c.tournament == tournament_id) & (fixtures.c.number == number)


def _entered(connection: Connection, person: str) -> Sequence[str]:
    return connection.scalars(
        select(entrants.c.tournament).where(entrants.c.person == person)
    ).all()


def _remove_entrant(connection: Connection, tournament_id: str, person: str) -> None:
    leave(connection, tournament_id, person)
    own = (entrants.c.tournament == tournament_id) & (entrants.c.person == person)
    connection.execute(entrants.update().where(own).values(person=None))


def _call_off_needless(connection: Connection, tournament_id: str) -> None:
    """Tables that still wait for a player, for a game that is no longer to be played."""
    tournament = read(connection, tournament_id)
    for fixture in tournament.fixtures:
        if fixture.table_id and not fixture.has_begun and fixture not in tournament.to_play:
            waiting.call_off(connection, fixture.table_id)
