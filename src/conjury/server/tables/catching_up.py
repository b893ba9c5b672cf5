"""Keeping a table in memory equal to the stored one, which other processes may change."""

import asyncio
import json
import logging
from collections.abc import Awaitable, Callable, Coroutine, Sequence
from dataclasses import replace
from functools import wraps
from typing import Any, ParamSpec, TypeVar

from conjury.engine import ConjuryError, Json, State
from conjury.server.model import ChatLine, MoveOrigin, StoredMove, TableStanding
from conjury.server.refusal import status_of
from conjury.server.store.changes import Outdated
from conjury.server.store.database import Unreachable
from conjury.server.tables.animation import Animation, animated
from conjury.server.tables.position import Position, state_after
from conjury.server.tables.table import Table

log = logging.getLogger("conjury")

P = ParamSpec("P")
T = TypeVar("T")

_TRIES = 20
_RETRY_SECONDS = 1.0


def retried(act: Callable[P, Awaitable[T]]) -> Callable[P, Coroutine[Any, Any, T]]:
    """For whatever takes a table's lock and commits. The table is among its arguments.

    If another process changed the table first, the act is judged again on the table as it is now.
    So is one that was refused on a copy which proves to have been behind.
    """

    @wraps(act)
    async def act_on_the_latest(*args: P.args, **keywords: P.kwargs) -> T:
        table = next(argument for argument in args if isinstance(argument, Table))
        for _ in range(_TRIES):
            version = table.version
            try:
                return await act(*args, **keywords)
            except Outdated:
                async with table.lock:
                    if table.version == version:
                        await _read_again(table)
            except ConjuryError as error:
                if not table.store.shared or status_of(error) >= 500:
                    raise
                await catch_up(table)
                if table.version == version:
                    raise
            table.check_exists()
        raise Outdated

    return act_on_the_latest


async def catch_up(table: Table) -> None:
    """Make sure that the table has every change that was committed before now."""
    stored = await asyncio.to_thread(table.store.version_of, table.id)
    if stored is None or stored > table.version:
        async with table.lock:
            if stored is None or stored > table.version:
                await _read_again(table)


async def follow(table: Table, version: int | None, summary: Json | None = None) -> None:
    """Take in a change that another process has made. With no version, look for any."""
    while not table.is_removed:
        try:
            async with table.lock:
                if summary is not None and version == table.version + 1:
                    await _apply(table, summary)
                elif version is None or version > table.version:
                    await _read_again(table)
            return
        except Unreachable:
            await asyncio.sleep(_RETRY_SECONDS)
        except Exception as error:  # its own words may quote a hand
            log.error("Table %s cannot be brought up to date (%s)", table.id, type(error).__name__)
            return


async def _apply(table: Table, summary: Json) -> None:
    """See `TableChange.notice`, which writes the summary. It needs no word with the database."""
    position, animation = table.position, None
    if moves := summary.get("moves"):
        state, entries, animation = await _play(table, moves)
        position = replace(position, state=state, entries=position.entries + entries)
    if standing := summary.get("standing"):
        position = replace(position, standing=TableStanding.from_json(json.loads(standing)))
    table.version += 1
    table.leased_to = summary.get("leased_to", table.leased_to)
    if "ply" in summary:
        position = replace(position, ply=summary["ply"], moved_at=summary["moved_at"])
        table.show(position, animation, _private_to(table.position, position))
    table.spread([ChatLine(*line) for line in summary.get("chat", ())])
    table.tend()


async def _read_again(table: Table) -> None:
    stored = await asyncio.to_thread(table.store.read, table.id)
    if stored is None:
        table.remove()
        return
    if stored.version == table.version:
        return
    before, animation = table.position, None
    state, entries, known = before.state, before.entries, len(before.entries)
    if stored.entries[:known] != entries:
        entries = stored.entries
        state = await asyncio.to_thread(state_after, table.loaded, table.setup, entries[1:])
        table.shown_until = 0.0  # pages drop the frames of what is undone
    elif stored.entries[known:]:
        state, _, animation = await _play(table, [entry[:3] for entry in stored.entries[known:]])
        entries += stored.entries[known:]
    # A first move that is timed from when the table was loaded keeps that time.
    moved_at = max(stored.moved_at, before.moved_at if stored.ply == before.ply else 0.0)
    after = Position(stored.standing, entries, state, stored.ply, moved_at, before.problem)
    same_keys = set(stored.keys) == set(table.keys)
    table.version, table.leased_to, table.keys = stored.version, stored.leased_to, stored.keys
    table.show(after, animation, _private_to(before, after) if same_keys else ())
    if animation is not None and not same_keys:
        table.tell(lambda watcher: watcher.changed())
    table.replace_chat(stored.chat)
    table.tend()


async def _play(
    table: Table, moves: Sequence[Sequence[Any]]
) -> tuple[State, tuple[StoredMove, ...], Animation]:
    """Make the moves again, each a seat, a name and an origin, to animate the pages here."""

    def play(animation: Animation) -> tuple[State, tuple[StoredMove, ...]]:
        state, entries = table.position.state.clone(), []
        for seat, name, how in moves:
            earlier = len(animation.events)
            state.apply(state.game.parse_move(name), animation)
            entries.append(StoredMove.of(seat, name, MoveOrigin(how), animation.events[earlier:]))
        return state, tuple(entries)

    (state, entries), animation = await animated(table.loaded.presenter, table.viewers, play)
    return state, entries, animation


def _private_to(before: Position, after: Position) -> list[int]:
    """The seats whose own affair a change is, as `only_for` said on the server that made it."""
    old, new = before.standing, after.standing
    if before.ply != after.ply:
        return []
    if old != replace(new, prefs=old.prefs, passing=old.passing, curtained=old.curtained):
        return []
    toggled = (set(old.passing) ^ set(new.passing)) | (set(old.curtained) ^ set(new.curtained))
    seats = range(len(new.seats))
    return [n for n in seats if n in toggled or before.prefs_of(n) != after.prefs_of(n)]
