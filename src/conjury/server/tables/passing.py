"""What a player tells the table about the moves that may be made for them."""

from collections.abc import Sequence

from conjury.server.tables.catching_up import retried
from conjury.server.tables.table import Table


@retried
async def keep_prefs(table: Table, seats: Sequence[int], prefs: frozenset[str]) -> None:
    """Store a page's preferences, so that the server stops wherever that page would."""
    if not table.setup.server_passes:
        return
    async with table.lock:
        position = table.position
        if not position.over and any(position.prefs_of(seat) != prefs for seat in seats):
            kept = position.standing.prefs | {str(seat): sorted(prefs) for seat in seats}
            await table.commit(position.with_standing(prefs=kept), only_for=seats)


@retried
async def pass_until_turn(table: Table, seat: int, wanted: bool) -> None:
    async with table.lock:
        position = table.position
        if position.to_move is not None and wanted != (seat in position.standing.passing):
            passing = tuple(sorted(set(position.standing.passing) ^ {seat}))
            await table.commit(position.with_standing(passing=passing), only_for=[seat])
