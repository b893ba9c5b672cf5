"""A Parquet file with a row for each move of an arena's games, and what its seat observed."""

import os
from dataclasses import dataclass, field
from functools import lru_cache, partial
from pathlib import Path

import numpy as np
import polars

from conjury.engine import Game
from conjury.engine.observers import observer_for
from conjury.engine.wording import quoted
from conjury.lab.balance.files import RowFile
from conjury.lab.interrupts import sigint_deferred
from conjury.lab.matchup import ArenaGame
from conjury.lab.output_file import OutputError

_BYTES_A_PART = 4_000_000


@dataclass
class _ObservedGame:
    """`cells` and `masks` have a row for each move."""

    played: ArenaGame
    seats: list[int] = field(default_factory=list)
    cells: bytearray = field(default_factory=bytearray)
    masks: bytearray = field(default_factory=bytearray)


class MoveFile(RowFile):
    """It takes its place on leaving a `with` block, however that ends."""

    def __init__(self, target: str | os.PathLike[str], game: Game, seeds: range) -> None:
        if Path(target).suffix.lower() != ".parquet":
            raise OutputError(f"The file of moves must end in .parquet, not {quoted(str(target))}.")
        if seeds[-1] >= 2**63:
            raise OutputError("A file of moves holds seeds of up to 63 bits. Give a smaller one.")
        super().__init__(target, "the moves")
        self.encode = partial(_observe, game)
        self.rows_a_group = _BYTES_A_PART // (2 * _observer(game).size + game.move_count) + 1
        self._game = game
        self._rows = 0

    def save(self, number: int, encoded: _ObservedGame) -> None:
        played, seats, rows = encoded.played, encoded.seats, len(encoded.seats)
        if not rows:
            return
        columns = {
            "game": [number] * rows,
            "seed": [played.seed] * rows,
            "ply": range(rows),
            "seat": seats,
            "bot": [played.bots[seat] for seat in seats],
            "observation": np.frombuffer(encoded.cells, "<i2").reshape(rows, -1),
            "action_mask": np.frombuffer(encoded.masks, np.int8).reshape(rows, -1),
            "action": played.moves,
            "move": [self._game.move_name(move) for move in played.moves],
            "reward": [float(played.returns[seat]) for seat in seats],
        }
        with sigint_deferred():
            self._waiting.append(polars.DataFrame(columns))
            self._rows += rows
            if self._rows >= (self.rows_a_group or 0):
                self._spill()
                self._rows = 0

    def __exit__(self, *raised: object) -> None:
        try:
            with sigint_deferred():
                self.finish()
        finally:
            super().__exit__(*raised)


_observer = lru_cache(maxsize=1)(observer_for)


def _observe(game: Game, played: ArenaGame) -> _ObservedGame:
    observer, state, observed = _observer(game), game.start(played.seed), _ObservedGame(played)
    for move in played.moves:
        seat = state.to_move()
        assert seat is not None
        observed.seats.append(seat)
        observed.cells += observer.write(state, seat)
        observed.masks += observer.mask(state, seat)
        state.apply(move)
    return observed
