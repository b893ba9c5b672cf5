"""The lines of "My games": what each says of a game."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from conjury.engine import ConjuryError
from conjury.engine.player_names import PlayerNames
from conjury.engine.wording import listed
from conjury.server.league.eligibility import why_unrated
from conjury.server.model import KeyKind, SeatKey
from conjury.server.refusal import Refusal
from conjury.server.store import Listing
from conjury.server.tables.loaded_games import load_new_game
from conjury.server.tables.registry import TableRegistry
from conjury.server.tables.withdrawal import seats_to_resign
from conjury.server.web.common.templates import age


class GameLine(NamedTuple):
    """`note` says who played a seat, and `question` is asked before the game is removed."""

    id: str
    game: str
    players: str
    age: str
    state: str
    question: str
    note: str = ""
    is_my_turn: bool = False
    has_replay: bool = False
    is_upload: bool = False


def upload_line(item: Listing) -> GameLine:
    question = "Remove this record and its review from the server?"
    return _line(item, "Unfinished", question)._replace(has_replay=True, is_upload=True)


async def table_line(item: Listing, registry: TableRegistry) -> GameLine:
    standing, question = item.standing, "Remove this game from My games? This cannot be undone."
    if standing is None or standing.result:
        return _line(item, "Damaged", question)
    if await _is_stranded(item, registry):
        return _line(item, "Cannot go on", question)
    if set(standing.invited) & set(item.mine):
        offer = "rematch" if item.is_rematch else "challenge"
        state = "Rematch offered" if item.is_rematch else "You are challenged"
        line = _line(item, state, f"Remove this game? You decline the {offer}.")
        return line._replace(is_my_turn=True)
    if standing.invited and not item.is_rematch:
        question = "Remove this game? You give up your seat, or withdraw your own challenge."
        return _line(item, "Waiting for an answer", question)
    if standing.was_declined:
        return _line(item, "Challenge declined", question)
    if standing.waiting:
        return _line(item, "Waiting for players", "Remove this game? You give up your seat.")
    if seats_to_resign(standing, item.mine):
        question = "Remove this game? You resign from it, and the others are told."
    elif seats_to_resign(standing, item.mine, _is_rated(item)):
        question = "Remove this game? It is rated, so you resign from it."
    if item.to_move is None or item.to_move >= len(standing.seats):
        return _line(item, "", question)
    mover = standing.seats[item.to_move]
    if mover.resigned:
        return _line(item, f"{mover.name}'s bot to move", question)
    state = "Your turn" if item.mine == [item.to_move] else f"{mover.name} to move"
    return _line(item, state, question)._replace(is_my_turn=item.to_move in item.mine)


def _line(item: Listing, state: str, question: str) -> GameLine:
    """A game's result, if it has one, takes the place of `state`."""
    standing = item.standing
    seats = standing.seats if standing else ()
    players = listed(seat.name for seat in seats if not seat.open)
    line = GameLine(item.id, item.game, players, age(item.moved_at), state, question)
    if standing is None or standing.result is None:
        return line
    cast = PlayerNames([seat.name for seat in seats], item.mine[0] if len(item.mine) == 1 else None)
    winners = standing.result["winners"]
    teams = _teams(item.game, len(seats)) if len(winners) > 1 else ()
    cast = cast.for_result(standing.notes, teams)
    state = _in_the_past(cast.victory(winners))
    return line._replace(state=state, note=" ".join(cast.stand_ins()), has_replay=True)


def _is_rated(item: Listing) -> bool:
    """For a game in which no other person still plays, so that only one's own keys matter."""
    own = [SeatKey("", seat, KeyKind.DEVICE) for seat in item.mine]
    return bool(item.setup and item.standing and not why_unrated(item.setup, item.standing, own))


async def _is_stranded(item: Listing, registry: TableRegistry) -> bool:
    """Whether an upgrade changed the game's rules under the table, or took the game away."""
    with suppress(ConjuryError):
        loaded = load_new_game(item.game, {})
        if item.rules_version in (loaded.game.rules_version, *loaded.box.past_rules):
            return False
    try:
        return bool((await registry.find(item.id)).position.problem)
    except Refusal:
        return True


def _teams(game: str, players: int) -> Sequence[Sequence[int]]:
    try:
        return load_new_game(game, {"players": players}).presenter.teams
    except ConjuryError:
        return ()


def _in_the_past(victory: str) -> str:
    shared = re.sub(r" share the win\.$", " shared the win", victory)
    return re.sub(r" wins?\.$", " won", shared)
