"""The Lightning Elementals' power."""

from __future__ import annotations

from typing import ClassVar, Final, final

from mypy_extensions import i64

from conjury.games.claim.rules.hooks import Component
from conjury.games.claim.rules.journal import Recall
from conjury.games.claim.rules.model import BATTLE, distinct
from conjury.games.claim.rules.power import NO_HISTORY, Power
from conjury.games.claim.rules.state import ClaimState

LIGHTNING: Final = "lightning"  # the source of its rank changes


@final
class BoostsFromPile(Power):
    """Phase 2: scored ones can be spent on the card about to be played, at +1 apiece."""

    verbs: ClassVar[tuple[str, ...]] = ("boost",)

    def __init__(self) -> None:
        super().__init__(NO_HISTORY)

    def set_up(self, state: ClaimState) -> None:
        state.components.append(Boosts(self.faction, state.rules.moves.first["boost"]))
        for player in state.seats:
            player.extras += 1

    def turn_refusal(self, state: ClaimState, seat: int, move: int) -> str:
        if 0 <= move - state.rules.moves.first["boost"] < state.rules.cards.count:
            return "You may boost only in phase 2, with a Lightning Elemental from your score pile."
        return ""


@final
class Boosts(Component):
    """It holds nothing: it is there to offer the moves."""

    def __init__(self, faction: int, first_move: int) -> None:
        self.faction = faction
        self.first_move = first_move

    def copy(self) -> Component:
        return self

    def hide(self, state: ClaimState, viewer: int, recall: Recall) -> None:
        """Score piles lie face up."""

    def add_turn_moves(self, state: ClaimState, seat: i64, moves: list[int]) -> None:
        if state.phase == BATTLE:
            scored = state.rules.cards.of_faction(state.pile(seat), self.faction)
            moves.extend(distinct(sorted(scored), self.first_move))

    def make_turn_move(self, state: ClaimState, seat: i64, move: i64) -> bool:
        card = int(move) - self.first_move
        if not 0 <= card < state.rules.cards.count:
            return False
        state.pile(seat).remove(card)
        state.discard(card)
        state.marks = state.marks.changed(LIGHTNING, 1)
        if state.heard():
            state.tell("boost", {"seat": seat, "card": state.name(card)})
        return True
