"""The powers of Wizards, Druids and Shapeshifters."""

from __future__ import annotations

from typing import ClassVar, Final, final

from conjury.engine import Decision
from conjury.games.claim.expansions.magic.potions import Potions
from conjury.games.claim.rules.model import (
    RECRUIT,
    Charm,
    PlayedCard,
    all_alike,
    distinct,
)
from conjury.games.claim.rules.power import SOLVABLE, SOLVABLE_ONCE_PLAYED, Power, Solvable, Traits
from conjury.games.claim.rules.ranking import without_bonuses
from conjury.games.claim.rules.recruit import prize_titles
from conjury.games.claim.rules.state import ClaimState
from conjury.games.claim.rules.view import describe_play

BEAR_BONUS: Final = 3


@final
class WinsPotion(Power):
    """Win with one to take the top potion."""

    def __init__(self) -> None:
        super().__init__(SOLVABLE_ONCE_PLAYED)

    def on_win(self, state: ClaimState, play: PlayedCard) -> None:
        potions = state.find(Potions)
        if potions is not None:
            potions.take(state, play.seat)


@final
class BecomesBear(Power):
    """Phase 1: one that loses stays as a Bear, and adds to its player's next card."""

    def __init__(self) -> None:
        super().__init__(SOLVABLE)

    def on_discard(self, state: ClaimState, play: PlayedCard) -> None:
        if state.is_loser(play.seat):
            state.retrieve(play.card)
            state.charm(play.seat, Charm("bear", BEAR_BONUS, 1, play.card))
            if state.heard():
                state.tell("bear", {"seat": play.seat, "card": state.name(play.card)})


@final
class SwapsWithPrize(Power):
    """Phase 1: it changes places with a prize, which becomes the card played."""

    def __init__(self) -> None:
        traits = Traits(trades_with_prize=True, solvable=Solvable.ALWAYS, needs_no_history=True)
        super().__init__(traits)

    def on_play(self, state: ClaimState, play: PlayedCard) -> None:
        if state.phase == RECRUIT:
            if all_alike(state.prizes):
                _swap(state, state.prizes[0])
            else:
                ChooseSwap(play.seat).run(state)


class ChooseSwap(Decision[ClaimState]):
    kind: ClassVar[str] = "swap"

    def moves(self, state: ClaimState) -> list[int]:
        return distinct(sorted(state.prizes), state.rules.moves.first["swap"])

    def apply(self, state: ClaimState, move: int) -> None:
        _swap(state, move - state.rules.moves.first["swap"])

    def refusal(self, state: ClaimState, move: int) -> str:
        return f"Your Shapeshifter must swap with a prize: {prize_titles(state)}."


def _swap(state: ClaimState, prize: int) -> None:
    shifter = state.trick.pop()
    prizes = state.prizes = state.prizes.copy()
    prizes[prizes.index(prize)] = shifter.card
    play = state.lay(shifter.seat, prize, without_bonuses(shifter.marks))
    if state.heard():
        state.tell("swap", {**describe_play(state, play), "old": state.name(shifter.card)})
    if play.power.acts_on_play and not play.power.traits.trades_with_prize:
        play.power.on_play(state, play)
