"""A seat's observation and its last few moves' worth of log, as one row of numbers."""

import json
from collections.abc import Iterator
from functools import lru_cache
from zlib import crc32

import numpy as np

from conjury.rl.encoding import Encoder
from conjury.rl.information_state import LoggedGame

RECALL = 0  # OpenSpiel's `rl_environment` prefers this tensor, and must give what it always gave
MOST_RECALL = 1000
BUCKETS = 128


class InformationTensor:
    """`array` is written over for each seat and state. `parts` are named views of it.

    After the observation's fields come those of the last `recall` moves, newest first, of which the
    deal is the oldest. They are read from the seat's own log, and so show nothing hidden from it.
    """

    def __init__(self, encoder: Encoder, recall: int) -> None:
        self._encoder = encoder
        self._recall = recall
        game = encoder.game
        widths = {"past_movers": game.players, "past_own_moves": game.move_count}
        widths["past_events"] = BUCKETS
        self.array = np.zeros(encoder.size + recall * sum(widths.values()), np.float32)
        self.parts = {name: np.atleast_1d(part) for name, part in encoder.split(self.array).items()}
        start = encoder.size
        for name, width in widths.items() if recall else ():
            self.parts[name] = self.array[start : start + recall * width].reshape(recall, width)
            start += recall * width

    def write(self, logged: LoggedGame | None, seat: int) -> None:
        """Before the deal, it is all zeros."""
        self.array[:] = 0
        if logged is None:
            return
        self.array[: self._encoder.size] = self._encoder.observe(logged.state, seat)
        if not self._recall:
            return
        for age, entry in enumerate(reversed(logged.log(seat)[-self._recall :])):
            if entry.mover is not None:
                self.parts["past_movers"][age, (entry.mover - seat) % logged.state.game.players] = 1
            if entry.own_move is not None:
                self.parts["past_own_moves"][age, entry.own_move] = 1
            buckets = [bucket for line in entry.events.splitlines() for bucket in _buckets(line)]
            self.parts["past_events"][age] = np.bincount(buckets, minlength=BUCKETS)


@lru_cache(maxsize=4096)
def _buckets(line: str) -> tuple[int, ...]:
    """One for each value in an event, from a name such as `cast.card=zap`."""
    event = json.loads(line)
    return tuple(crc32(name.encode()) % BUCKETS for name in _names(event["kind"], event))


def _names(path: str, value: object) -> Iterator[str]:
    if isinstance(value, dict):
        for key, item in value.items():
            yield from _names(f"{path}.{key}", item)
    elif isinstance(value, list):
        for item in value:
            yield from _names(path, item)
    else:
        yield f"{path}={value}"
