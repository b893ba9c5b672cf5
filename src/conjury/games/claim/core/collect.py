"""Phase 2: how the played cards reach the score piles."""

from __future__ import annotations

from typing import Final

from conjury.engine import Step
from conjury.games.claim.core.model import COLLECTING, Play
from conjury.games.claim.core.pieces import ON_GIVE, ON_SCORE
from conjury.games.claim.core.state import ClaimState
from conjury.games.claim.core.view import describe_hauls
from conjury.games.claim.core.windows import open_window


def lift_cards(state: ClaimState) -> list[Play]:
    """Take the played cards off the table, with any that were set aside for this trick."""
    played = state.trick
    state.trick = []
    if len(state.aside) > 0:
        played = [*state.aside, *played]
        state.aside = ()
    return played


def start_collecting(state: ClaimState, silenced: bool) -> None:
    if len(state.waiting) > 0:
        for faction in state.rules.keepers:
            faction.on_waiting(state, silenced)
    if state.heard():
        waiting = state.rules.cards.names(list(state.waiting))
        state.tell("given", {"hauls": describe_hauls(state, state.hauls), "waiting": waiting})
    open_window(state, COLLECTING, state.leader, SCORE)


class Give(Step[ClaimState]):
    """The winner is given the played cards, subject to their powers."""

    def run(self, state: ClaimState) -> None:
        for play in lift_cards(state):
            if play.hooks & ON_GIVE:
                state.power(play.card).on_give(state, play)
            else:
                state.collect(state.winner, play.card, play.hooks)
        start_collecting(state, False)


class Score(Step[ClaimState]):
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
        if haul.hooks & ON_SCORE:
            state.power(haul.card).on_score(state, haul)


GIVE: Final = Give()
SCORE: Final = Score()
