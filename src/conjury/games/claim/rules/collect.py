"""Phase 2: how the played cards reach the score piles."""

from __future__ import annotations

from typing import Final

from conjury.engine import Json, Step
from conjury.games.claim.rules.model import COLLECTING, PlayedCard
from conjury.games.claim.rules.state import ClaimState
from conjury.games.claim.rules.view import describe_hauls


def lift_cards(state: ClaimState) -> list[PlayedCard]:
    """Take the played cards off the table."""
    played = state.trick
    state.trick = []
    return played


def start_collecting(state: ClaimState, silenced: bool) -> None:
    for component in state.components:
        component.on_given(state, silenced)
    if state.heard():
        told: Json = {"hauls": describe_hauls(state, state.hauls)}
        state.complete_event("given", told, {})
        state.tell("given", told)
    state.pause(COLLECTING, SCORE_HAULS)


class GiveCards(Step[ClaimState]):
    """The winner is given the played cards, subject to their powers."""

    def run(self, state: ClaimState) -> None:
        for play in lift_cards(state):
            if play.power.acts_on_give:
                play.power.on_give(state, play)
            else:
                state.collect(state.winner, play.card, play.power)
        start_collecting(state, False)


class ScoreHauls(Step[ClaimState]):
    def run(self, state: ClaimState) -> None:
        if state.hauls or state.heard():
            _score(state)
        state.rules.next_trick.run(state)


def _score(state: ClaimState) -> None:
    hauls = state.hauls
    state.hauls = []
    for haul in hauls:
        state.pile(haul.seat).append(haul.card)
    if state.heard():
        state.tell("score", {"hauls": describe_hauls(state, hauls)})
    for haul in hauls:
        if haul.power.acts_on_score:
            haul.power.on_score(state, haul)


GIVE_CARDS: Final = GiveCards()
SCORE_HAULS: Final = ScoreHauls()
