"""What a seat can do in a game: move, take back, resign and chat."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from time import time

from conjury.engine import IllegalMove, State
from conjury.engine.match import resignation, result_of
from conjury.engine.presenter import Moment
from conjury.engine.wording import quoted
from conjury.server.model import ChatLine, MoveOrigin, StoredMove, without
from conjury.server.refusal import Refusal
from conjury.server.tables import clock
from conjury.server.tables.animation import Animation, animated
from conjury.server.tables.catching_up import retried
from conjury.server.tables.position import Position, state_after
from conjury.server.tables.table import Table

_TRIAL_WORLDS = 3


class StalePly(Refusal):
    """The table has moved on: a double click, a second tab or a take-back came first."""


@retried
async def make_moves(
    table: Table, seat: int, ply: int, names: Sequence[str], how: MoveOrigin
) -> None:
    """Apply a seat's moves as one, if the table is still at `ply`."""
    async with table.lock:
        if how is MoveOrigin.SERVER and not table.is_leased:
            raise StalePly(409, "Another server moves for this table now.")
        position = position_for(table, seat, ply, how)
        moves = [table.loaded.game.parse_move(name) for name in names]
        if len(moves) > 1:
            _check_blind(position.state, seat, moves)
        play = partial(_apply, position.state, seat, moves, how)
        (state, entries), animation = await animated(table.loaded.presenter, table.viewers, play)
        after = Position(
            replace(position.standing, result=result_of(state)),
            position.entries + tuple(entries),
            state,
            position.ply + len(entries),
            time(),
        )
        after = _end_passing(table, _note_mover(table, after, seat, how))
        await table.commit(after, animation)


@retried
async def take_back(table: Table, seat: int, ply: int) -> None:
    async with table.lock:
        position = _current(table, ply)
        if table.is_strict:
            raise Refusal(422, "This game is strictly rated, so every move stands.")
        kept = position.take_back_point(seat)
        if isinstance(kept, str):
            raise Refusal(422, kept)
        entries = position.entries[:kept]
        state = await asyncio.to_thread(state_after, table.loaded, table.setup, entries[1:])
        after = Position(position.standing, entries, state, position.ply + 1, time())
        after = clock.wind_back(table, seat, after).with_standing(
            take_backs=position.standing.take_backs + 1,
            passing=without(position.standing.passing, [seat]),
        )
        table.shown_until = 0.0  # pages drop the frames of what is undone
        news = f"{position.seats[seat].name} took back a move." if position.people[1:] else ""
        await table.commit(after, news=news)


@retried
async def note_hint(table: Table) -> None:
    """Call it before a hint is shown. The game is not rated from then on."""
    async with table.lock:
        if table.why_unrated is None and not table.position.over:
            await table.commit(table.position.with_standing(hinted=True))


@retried
async def resign(table: Table, seat: int, why: str = "", ply: int | None = None) -> None:
    """End a two-player game. With more players, a bot finishes the seat.

    With `ply`, only if nobody has moved since.
    """
    async with table.lock:
        position = table.position if ply is None else _current(table, ply)
        player = position.seats[seat]
        if position.to_move is None or player.resigned:
            raise Refusal(422, "There is no game of yours in progress to resign from.")
        after = position.with_seat(seat, replace(player, resigned=True, stand_in=False))
        news = f"{player.name} resigned{why}. A bot finishes the seat."
        if len(position.seats) == 2:
            after = after.with_standing(result=resignation(position.state, seat))
            after = replace(after, ply=position.ply + 1, moved_at=time())
            news = f"{player.name} resigned{why}."
        await table.commit(after, news=news)


@retried
async def say(table: Table, seat: int, text: str) -> None:
    async with table.lock:
        await table.say(ChatLine(seat, table.position.seats[seat].name, text))


def position_for(
    table: Table, seat: int, ply: int, how: MoveOrigin = MoveOrigin.CHOSEN
) -> Position:
    """The table's position, if it is still at `ply` and the move is the seat's."""
    position = _current(table, ply)
    _check_turn(position, seat, how)
    return position


def _note_mover(table: Table, after: Position, seat: int, how: MoveOrigin) -> Position:
    """A stand-in's move is noted for the result, and the player's own move sends it away."""
    player = after.seats[seat]
    if player.stand_in and how is MoveOrigin.SERVER:
        return after.with_standing(stood_in=tuple(sorted({*after.standing.stood_in, seat})))
    if player.stand_in:
        after = after.with_seat(seat, replace(player, stand_in=False))
    return clock.note_time_left(table, after) if how is MoveOrigin.CHOSEN else after


def _end_passing(table: Table, after: Position) -> Position:
    seat, passing = after.to_move, after.standing.passing
    if seat is None or seat not in passing:
        return after
    own_turn = table.loaded.presenter.moment(after.state.view(None)) is Moment.TURN
    return after.with_standing(passing=without(passing, [seat])) if own_turn else after


def _current(table: Table, ply: int) -> Position:
    position = table.position
    if ply != position.ply:
        raise StalePly(409, f"The table is at ply {position.ply}, not {quoted(ply)}. Look again.")
    return position


def _check_turn(position: Position, seat: int, how: MoveOrigin) -> None:
    if position.over:
        raise IllegalMove("The game is over, so no move can be made.")
    if position.to_move is None:
        raise IllegalMove("The game has not begun: not every seat is taken yet.")
    if position.to_move != seat:
        raise Refusal(403, f"It is not your move: {position.seats[position.to_move].name} is next.")
    if how is not MoveOrigin.SERVER and position.seats[seat].resigned:
        raise Refusal(403, "You resigned, so a bot plays this seat.")


def _check_blind(state: State, seat: int, moves: Sequence[int]) -> None:
    """Judge a run of moves in worlds that the seat cannot tell from the true one.

    Judged in the true one, a refusal would be a free look at what an earlier move turns up. A run
    that passes here and then fails there is made as far as it is legal, so the look is paid for.
    """
    worlds = [state.sample(seat, seed) for seed in range(_TRIAL_WORLDS)]
    for place, move in enumerate(moves, 1):
        reasons = {
            world.why_not(move) if world.to_move() == seat else "It is no longer your move by then."
            for world in worlds
        }
        if reasons != {""}:
            reason = reasons.pop() if len(reasons) == 1 else "It depends on cards not yet seen."
            name = quoted(state.game.move_name(move))
            raise IllegalMove(f"Move {place}, {name}, cannot be made, so none was. {reason}")
        for world in worlds:
            world.apply(move)


def _apply(
    before: State, seat: int, moves: Sequence[int], how: MoveOrigin, animation: Animation
) -> tuple[State, list[StoredMove]]:
    state = before.clone()
    entries: list[StoredMove] = []
    for move in moves:
        if entries and (state.to_move() != seat or state.why_not(move)):
            break  # see `_check_blind`
        earlier = len(animation.events)
        state.apply(move, animation)
        origin = MoveOrigin.FOLLOW_UP if entries and how is MoveOrigin.CHOSEN else how
        name = state.game.move_name(move)
        entries.append(StoredMove.of(seat, name, origin, animation.events[earlier:]))
    return state, entries
