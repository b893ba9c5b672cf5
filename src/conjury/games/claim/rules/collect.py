"""Phase 2: how the played cards reach the score piles."""

from __future__ import annotations

from typing import Final

from conjury.engine import Json, Step
from conjury.games.claim.rules.model import COLLECTING, Haul, PlayedCard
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


def plays_on_table(state: ClaimState) -> list[PlayedCard]:
    """Those of the decided trick's own plays that still lie in it."""
    return [play for play in state.decided().plays if play in state.trick]


class GiveCards(Step[ClaimState]):
    """The winning card has its say, and then the cards are handed over."""

    def run(self, state: ClaimState) -> None:
        if not state.rules.acts_before_giving:
            _give_to_winner(state)
            return
        state.push(GIVE_TO_WINNER)
        verdict = state.decided()
        best = verdict.plays[verdict.best]
        if best in state.trick:
            best.power.before_giving(state, best)


class GiveToWinner(Step[ClaimState]):
    def run(self, state: ClaimState) -> None:
        _give_to_winner(state)


def _give_to_winner(state: ClaimState) -> None:
    """Each played card goes to the winner, unless a power sends it elsewhere."""
    for play in lift_cards(state):
        if play.power.acts_on_give:
            play.power.on_give(state, play)
        else:
            state.collect(state.winner, play.card, play.power)
    start_collecting(state, False)


class ScoreHauls(Step[ClaimState]):
    def run(self, state: ClaimState) -> None:
        if state.rules.acts_around_scoring:
            state.push(SCORE_AMID_POWERS)
            for power in state.rules.hooks.before_scoring:
                power.before_scoring(state)
            return
        if state.hauls or state.heard():
            _score(state)
        state.rules.next_trick.run(state)


class ScoreAmidPowers(Step[ClaimState]):
    def run(self, state: ClaimState) -> None:
        hauls = _score(state)
        state.push(state.rules.next_trick)
        for power in state.rules.hooks.after_scoring:
            power.after_scoring(state, hauls)


def _score(state: ClaimState) -> list[Haul]:
    hauls = state.hauls
    state.hauls = []
    for haul in hauls:
        state.pile(haul.seat).append(haul.card)
    if state.heard():
        state.tell("score", {"hauls": describe_hauls(state, hauls)})
    for haul in hauls:
        if haul.power.acts_on_score:
            haul.power.on_score(state, haul)
    return hauls


GIVE_CARDS: Final = GiveCards()
GIVE_TO_WINNER: Final = GiveToWinner()
SCORE_HAULS: Final = ScoreHauls()
SCORE_AMID_POWERS: Final = ScoreAmidPowers()
