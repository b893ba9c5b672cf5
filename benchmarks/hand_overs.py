"""How often a default game of Claim passes from one person to the other.

Two `medium` bots stand for the people, at real tables with fixed seeds. A shared device counts
each fall of the curtain. A slow game, whose pages are closed, counts each time that the table
starts to wait for a different person. Both count the first player's start.
"""

import argparse
import asyncio
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path
from statistics import mean, median
from tempfile import TemporaryDirectory
from typing import NamedTuple

import conjury
from conjury.engine.player_names import PlayerNames
from conjury.server.model import KeyKind, MoveOrigin, SeatKey
from conjury.server.settings import Settings
from conjury.server.store import Store
from conjury.server.tables.plan import plan_table
from conjury.server.tables.play import make_moves
from conjury.server.tables.registry import TableRegistry
from conjury.server.web.table.curtain import Curtain

AIM = 70
_PERSON = "whoever has the shared device"


class HandOvers(NamedTuple):
    shared_device: int
    slow_game: int


async def _count(registry: TableRegistry, seed: int, server_passes: bool) -> HandOvers:
    wish = {"game": "claim", "seats": ["human"] * 2, "seed": seed, "server_passes": server_passes}
    keys = [SeatKey(_PERSON, seat, KeyKind.DEVICE) for seat in range(2)]
    table = await registry.create(plan_table(wish, registry.settings.limits), keys)
    game, bot, curtain = (
        table.loaded.game,
        conjury.bot("medium", seed=seed),
        Curtain(table, _PERSON),
    )
    curtains, waits, last = 0, 0, None
    while not table.position.over:
        if (seat := table.awaited) is None:
            await asyncio.sleep(0.001)
            continue
        curtain.update()
        curtains += curtain.down_for is not None
        curtain.show(seat)
        waits, last = waits + (seat != last), seat
        state, cast = table.position.state, PlayerNames.numbered(2, seat)
        seen = state.seen_by(seat)
        automatic = table.loaded.presenter.offer(
            seen, state.view(seat), cast, frozenset()
        ).automatic
        moves = automatic or [game.move_name(bot.choose(seen))]
        await make_moves(table, seat, table.position.ply, moves, MoveOrigin.CHOSEN)
    return HandOvers(curtains, waits)


def count_hand_overs(seeds: Iterable[int], server_passes: bool) -> list[HandOvers]:
    async def count_all(settings: Settings, store: Store) -> list[HandOvers]:
        registry = TableRegistry(settings, store)
        try:
            return [await _count(registry, seed, server_passes) for seed in seeds]
        finally:
            await registry.scheduler.close()

    with TemporaryDirectory() as folder, closing(Store(Path(folder))) as store:
        return asyncio.run(count_all(Settings(Path(folder)), store))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100)
    games = parser.parse_args().games
    print(f"Hand-overs in {games} games of Claim, seeds from 0. The aim is under {AIM}.")
    for server_passes in (False, True):
        counted = count_hand_overs(range(games), server_passes)
        for name, counts in zip(HandOvers._fields, zip(*counted, strict=True), strict=True):
            print(
                f"{name}, server_passes={server_passes}: mean {mean(counts):.1f},"
                f" median {median(counts):.0f}, range {min(counts)} to {max(counts)},"
                f" {sum(count < AIM for count in counts)} games under {AIM}"
            )


if __name__ == "__main__":
    main()
