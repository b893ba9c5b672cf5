"""Where a table's game stands. A change makes a new position, which counts once it is saved."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from conjury.engine import State
from conjury.server.model import MoveOrigin, Setup, StoredMove, TableSeat, TableStanding
from conjury.server.tables.loaded_games import LoadedGame


@dataclass(frozen=True)
class Position:
    """`entries` are the deal and then each move. `ply` only grows, also on a take-back.

    `problem` is set if the stored moves no longer fit the rules; the table can then only be read.
    """

    standing: TableStanding
    entries: tuple[StoredMove, ...]
    state: State
    ply: int
    moved_at: float
    problem: str = ""

    @property
    def seats(self) -> tuple[TableSeat, ...]:
        return self.standing.seats

    @property
    def names(self) -> list[str]:
        return [seat.name for seat in self.seats]

    @property
    def over(self) -> bool:
        return self.standing.result is not None or bool(self.problem)

    @cached_property
    def to_move(self) -> int | None:
        return None if self.over or self.standing.waiting else self.state.to_move()

    @property
    def people(self) -> list[int]:
        """The seats that belong to people, whoever moves for them now."""
        return [number for number, seat in enumerate(self.seats) if seat.bot is None]

    @property
    def attended(self) -> bool:
        """Whether any person still plays their own seat."""
        return any(seat.played_by is None for seat in self.seats)

    def with_seat(self, number: int, seat: TableSeat) -> "Position":
        return self.with_standing(seats=(*self.seats[:number], seat, *self.seats[number + 1 :]))

    def with_standing(self, **changes: Any) -> "Position":
        return replace(self, standing=replace(self.standing, **changes))

    def prefs_of(self, seat: int) -> frozenset[str]:
        return frozenset(self.standing.prefs.get(str(seat), ()))

    def may_take_back(self, seat: int) -> bool:
        return isinstance(self.take_back_point(seat), int)

    def take_back_point(self, seat: int) -> int | str:
        """How many entries stay if the seat takes back its last gesture, or why it cannot."""
        if self.to_move is None or self.seats[seat].played_by:
            return "There is no game of yours in progress to take a move back in."
        alone = len(self.people) == 1
        for number in range(len(self.entries) - 1, 0, -1):
            entry = self.entries[number]
            if not alone and entry.seat != seat:
                return "Another player has moved since, so your move stands."
            if not alone and any(event.reveals or event.chance for event in entry.events()):
                return "Something hidden was revealed, or chance acted, so your move stands."
            if entry.seat == seat and entry.how == MoveOrigin.CHOSEN:
                return number
        return "You have no move to take back."


def state_after(loaded: LoadedGame, setup: Setup, moves: Iterable[StoredMove]) -> State:
    state = loaded.game.start(int(setup.seed), setup.arrange)
    for entry in moves:
        state.play(entry.move)
    return state
