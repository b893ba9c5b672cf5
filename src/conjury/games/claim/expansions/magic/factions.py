"""The factions of Reinforcements: Magic."""

from __future__ import annotations

from typing import ClassVar, Final

from conjury.engine import Decision
from conjury.games.claim.expansions.magic.potions import Potions
from conjury.games.claim.rules.hooks import Faction, Solvable, Traits
from conjury.games.claim.rules.model import (
    RECRUIT,
    Charm,
    PlayedCard,
    all_alike,
    distinct,
)
from conjury.games.claim.rules.recruit import prize_titles
from conjury.games.claim.rules.state import ClaimState
from conjury.games.claim.rules.view import describe_play

BEAR_BONUS: Final = 3


class Wizards(Faction):
    id: ClassVar[str] = "wizard"
    name: ClassVar[str] = "Wizard"
    plural: ClassVar[str] = "Wizards"
    text: ClassVar[str] = "Win with a Wizard to take a potion, which changes a later card's rank."
    traits: ClassVar[Traits] = Traits(
        appeal=0.5, solvable=Solvable.ONCE_PLAYED, needs_no_history=True
    )

    def on_win(self, state: ClaimState, play: PlayedCard) -> None:
        potions = state.find(Potions)
        if potions is not None:
            potions.take(state, play.seat)


class Druids(Faction):
    id: ClassVar[str] = "druid"
    name: ClassVar[str] = "Druid"
    plural: ClassVar[str] = "Druids"
    text: ClassVar[str] = (
        "Phase 1: a Druid that loses becomes a Bear, and adds 3 to your next card."
    )
    traits: ClassVar[Traits] = Traits(solvable=Solvable.ALWAYS, needs_no_history=True)

    def on_discard(self, state: ClaimState, play: PlayedCard) -> None:
        if state.is_loser(play.seat):
            state.retrieve(play.card)
            state.charm(play.seat, Charm("bear", BEAR_BONUS, 1, play.card))
            if state.heard():
                state.tell("bear", {"seat": play.seat, "card": state.name(play.card)})


class Shapeshifters(Faction):
    id: ClassVar[str] = "shapeshifter"
    name: ClassVar[str] = "Shapeshifter"
    plural: ClassVar[str] = "Shapeshifters"
    text: ClassVar[str] = (
        "Phase 1: it changes places with a prize, and the prize becomes the card that you played."
    )
    traits: ClassVar[Traits] = Traits(
        trades_with_prize=True, solvable=Solvable.ALWAYS, needs_no_history=True
    )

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
    play = state.lay(shifter.seat, prize, shifter.marks)
    if state.heard():
        state.tell("swap", {**describe_play(state, play), "old": state.name(shifter.card)})
