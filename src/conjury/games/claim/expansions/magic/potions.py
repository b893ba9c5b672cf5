"""Potions: face down, unseen even by their owner, until turned up for a card."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from conjury.engine import Rng
from conjury.engine.arrange import Arrangement
from conjury.engine.checks import whole_number
from conjury.engine.core.steps import is_among
from conjury.engine.errors import OptionError
from conjury.engine.wording import quoted
from conjury.games.claim.rules.hooks import Component
from conjury.games.claim.rules.journal import Recall
from conjury.games.claim.rules.state import ClaimState

POTION: Final = "potion"
MAX_POTION: Final = 99


@final
class Potions(Component):
    """The first of those `face_down` are held, oldest first, by `owners`. The rest are the pile.

    Copies share the lists, so they are replaced and never changed.
    """

    def __init__(
        self, move: i64, face_down: list[int], owners: list[int], drunk: list[int]
    ) -> None:
        self.move = move
        self.face_down = face_down
        self.owners = owners
        self.drunk = drunk

    def copy(self) -> Component:
        return Potions(self.move, self.face_down, self.owners, self.drunk)

    def hide(self, state: ClaimState, viewer: int, recall: Recall) -> None:
        self.face_down = sorted(self.face_down)

    def deal_hidden(self, state: ClaimState, viewer: int, rng: Rng) -> None:
        self.face_down = self.face_down.copy()
        rng.shuffle(self.face_down)

    def inventory(self, state: ClaimState) -> list[str]:
        return [f"potion {value}" for value in self.face_down + self.drunk]

    def is_idle(self) -> bool:
        return not self.owners

    def left(self) -> int:
        return len(self.face_down) - len(self.owners)

    def held_by(self, seat: int) -> int:
        return self.owners.count(seat) if self.owners else 0

    def take(self, state: ClaimState, seat: int) -> None:
        if self.left() > 0:
            self.owners = [*self.owners, seat]
            state.seats[seat].extras += 1
            if state.heard():
                state.tell("brew", {"seat": seat})

    def add_turn_moves(self, state: ClaimState, seat: i64, moves: list[int]) -> None:
        if is_among(seat, self.owners) and not state.marks.has(POTION):
            moves.append(self.move)

    def make_turn_move(self, state: ClaimState, seat: i64, move: i64) -> bool:
        if move != self.move:
            return False
        oldest = self.owners.index(seat)
        self.owners, self.face_down = self.owners.copy(), self.face_down.copy()
        self.owners.pop(oldest)
        amount = self.face_down.pop(oldest)
        self.drunk = [*self.drunk, amount]
        state.seats[seat].extras -= 1
        state.marks = state.marks.changed(POTION, amount)
        if state.heard():
            state.tell("potion", {"seat": seat, "amount": amount}, reveals=True)
        return True

    def refusal(self, seat: int) -> str:
        if seat in self.owners:
            return "You may turn up only one potion for each card."
        return "You have no potion. Potions come from winning a trick with a Wizard."


_NO_POTIONS: Final = Potions(0, [], [], [])


def potions_of(state: ClaimState) -> Potions:
    """For reading: a game without potions gives an empty pile."""
    potions = state.find(Potions)
    return _NO_POTIONS if potions is None else potions


def deal_potions(state: ClaimState, values: list[int], arrange: Arrangement | None) -> None:
    pile = values.copy()
    top: list[int] = []
    for item in [] if arrange is None else arrange.items("potions") or []:
        value = whole_number(item, "Each of arrange.potions", -MAX_POTION, MAX_POTION)
        if value not in pile:
            cause = "" if values else " Potions come with the Wizards."
            raise OptionError(f"arrange.potions: no potion of {quoted(value)} is left.{cause}")
        pile.remove(value)
        top.append(value)
    if values:
        state.rng.shuffle(pile)
        state.components.append(Potions(state.rules.moves.first[POTION], top + pile, [], []))
