"""Playing again: the same players and options with a new deal, once everyone has agreed."""

from dataclasses import replace

from conjury.server.model import NO_SEAT, KeyKind, SeatKey, TableSeat, fresh_seed, without
from conjury.server.refusal import Refusal
from conjury.server.store import TableChange
from conjury.server.tables import seating
from conjury.server.tables.catching_up import retried
from conjury.server.tables.loaded_games import load_stored_game
from conjury.server.tables.plan import TablePlan
from conjury.server.tables.registry import TableRegistry
from conjury.server.tables.table import Table


@retried
async def accept(registry: TableRegistry, table: Table, person: str) -> Table:
    """The rematch of `table`, agreed to for this person's seats. The first to ask deals it."""
    async with table.lock:
        position, seats = table.position, table.seats_held_by(person)
        if not position.over:
            raise Refusal(409, "The game is not over yet.")
        if position.standing.rematch is None:
            return await _offer(registry, table, person)
        rematch = await registry.find(position.standing.rematch)
        held = rematch.seats_held_by(person)
        if not held and not any(seat.open for seat in rematch.position.seats):
            await _stay_out(table, seats)
            raise Refusal(409, "Your seat at the rematch has been taken. You can still watch.")
        await seating.accept_invitation(rematch, held)
        pending = without(position.standing.rematch_pending, seats)
        if pending != position.standing.rematch_pending:
            await table.commit(position.with_standing(rematch_pending=pending))
        return rematch


@retried
async def decline(registry: TableRegistry, table: Table, person: str) -> None:
    """Give up this person's seats at the rematch of `table`. They are open to anyone then."""
    async with table.lock:
        standing, seats = table.position.standing, table.seats_held_by(person)
        if standing.rematch is None:
            raise Refusal(409, "Nobody has offered a rematch.")
        rematch = await registry.find(standing.rematch)
        for seat in rematch.seats_held_by(person):
            await seating.leave(rematch, seat, "declined the rematch")
        await _stay_out(table, seats)


async def move_seat(registry: TableRegistry, table: Table, token: str, person: str) -> None:
    """Move the token's seat to this person, here and at each rematch that the same player has."""
    keys = set(table.keys)
    seat = await seating.claim(table, token, person)
    while (next_id := table.position.standing.rematch) is not None:
        table = await registry.find(next_id)
        if not await _move_if_held(table, seat, keys, person):
            return


@retried
async def _move_if_held(table: Table, seat: int, keys: set[SeatKey], person: str) -> bool:
    async with table.lock:
        is_held = any(key.seat == seat and key in keys for key in table.keys)
        if is_held and not table.is_strict:
            await seating.hand_over(table, seat, person)
        return is_held


async def _stay_out(table: Table, seats: list[int]) -> None:
    standing = table.position.standing
    after = table.position.with_standing(
        rematch_pending=without(standing.rematch_pending, seats),
        rematch_declined=tuple(sorted({*standing.rematch_declined, *seats})),
    )
    if after.standing != standing:  # a refusal that follows a change is tried again
        await table.commit(after)


async def _offer(registry: TableRegistry, table: Table, person: str) -> Table:
    """Only people in a browser are asked: a program has no way to answer."""
    position, old, seats = table.position, table.setup, table.seats_held_by(person)
    # A new game has today's rules, whichever the last one began with.
    loaded = load_stored_game(old.game, old.options, table.loaded.cards, None)
    setup = replace(
        old,
        rules_version=loaded.game.rules_version,
        seed=fresh_seed(),
        arrange=None,
        chosen_seed=False,
        began_at=0,
        bot_secret=fresh_seed(),
        first_move_timed=True,
        rematch_of=table.id,
        tournament=None,
    )
    keys = [key for key in table.keys if key.kind in (KeyKind.DEVICE, KeyKind.TOKEN)]
    keys.append(SeatKey(person, NO_SEAT, KeyKind.MAKER))
    invited = without(sorted(key.seat for key in keys if key.kind == KeyKind.DEVICE), seats)
    held = {key.seat for key in keys}  # a player may have removed the game, or erased their data
    players = tuple(
        TableSeat(seat.name, seat.bot) if seat.bot or number in held else TableSeat("", open=True)
        for number, seat in enumerate(position.seats)
    )

    async def save(new: TableChange) -> None:
        after = position.with_standing(rematch=new.table_id, rematch_pending=invited)
        news = f"{position.seats[seats[0]].name} offers a rematch."
        await table.commit(after, news=news, deals=new)

    return await registry.create(TablePlan(loaded, setup, players, invited=invited), keys, save)
