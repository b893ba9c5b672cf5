"""Powers that send a card somewhere other than where it would go."""

from __future__ import annotations

from typing import final

from mypy_extensions import i64

from conjury.games.claim.rules.collect import plays_on_table
from conjury.games.claim.rules.discards import unearth
from conjury.games.claim.rules.model import BATTLE, NONE, RECRUIT, PlayedCard
from conjury.games.claim.rules.power import (
    SOLVABLE,
    SOLVABLE_ONCE_PLAYED,
    Power,
    Solvable,
    Traits,
)
from conjury.games.claim.rules.state import ClaimState


@final
class ScoredInPhase1(Power):
    """Phase 1: every one played goes to the winner's score pile."""

    def __init__(self) -> None:
        super().__init__(SOLVABLE)

    def on_discard(self, state: ClaimState, play: PlayedCard) -> None:
        state.retrieve(play.card)
        state.pile(state.winner).append(play.card)
        if state.heard():
            state.tell("rise", {"seat": state.winner, "card": state.name(play.card)})


@final
class GoesToLoser(Power):
    """Phase 2: every one played goes to the worst-placed loser."""

    def __init__(self) -> None:
        traits = Traits(goes_to_loser=True, solvable=Solvable.ALWAYS, needs_no_history=True)
        super().__init__(traits)

    def on_give(self, state: ClaimState, play: PlayedCard) -> None:
        place: i64 = len(state.seats) - 1
        while not state.is_loser(state.placed(place)):
            place -= 1
        state.collect(state.placed(place), play.card, play.power)


@final
class SeizesLosersCards(Power):
    """Phase 1: its winner scores the losing cards, which get no chance to use their powers."""

    def __init__(self) -> None:
        super().__init__(SOLVABLE)

    def pre_empt(self, state: ClaimState, play: PlayedCard) -> None:
        if state.phase != RECRUIT:
            return
        seized = [other for other in state.trick if state.is_loser(other.seat)]
        for other in seized:
            state.take_from_trick(other)
            state.pile(play.seat).append(other.card)
        if seized and state.heard():
            cards = [state.name(other.card) for other in seized]
            state.tell("seize", {"seat": play.seat, "by": state.name(play.card), "cards": cards})


@final
class DiscardsOtherCards(Power):
    """Phase 2: its win discards the rest of the trick, so no collecting power acts on that."""

    def __init__(self) -> None:
        super().__init__(SOLVABLE_ONCE_PLAYED)

    def before_giving(self, state: ClaimState, play: PlayedCard) -> None:
        others = [other for other in plays_on_table(state) if other is not play]
        for other in others:
            state.take_from_trick(other)
            state.discard(other.card)
        if others and state.heard():
            cards = [state.name(other.card) for other in others]
            state.tell("destroy", {"seat": play.seat, "by": state.name(play.card), "cards": cards})


@final
class DiscardedIfFarAhead(Power):
    """Phase 2: one that wins by at least `margin` ranks is discarded."""

    def __init__(self, margin: int) -> None:
        super().__init__(SOLVABLE_ONCE_PLAYED)
        self.margin = margin

    def before_giving(self, state: ClaimState, play: PlayedCard) -> None:
        for other in state.decided().plays:
            if other is not play and state.rank_of(play) - state.rank_of(other) < self.margin:
                return
        state.take_from_trick(play)
        state.discard(play.card)
        if state.heard():
            told = {"seat": play.seat, "card": state.name(play.card), "margin": self.margin}
            state.tell("overshoot", told)


@final
class WinnerScoresDiscards(Power):
    """Phase 2: win with one and score `count` random discards of phase 1."""

    def __init__(self, count: int) -> None:
        super().__init__()
        self.count = count

    def on_win(self, state: ClaimState, play: PlayedCard) -> None:
        if state.phase == BATTLE:
            score_discards(state, self, state.side(play.seat), self.count)


def score_discards(state: ClaimState, power: Power, side: int, count: int) -> None:
    """Random discards of phase 1 go to the side's pile, as far as there are any."""
    drawn = [card for card in [unearth(state) for _ in range(count)] if card != NONE]
    state.piles[side].extend(drawn)
    if drawn and state.heard():
        cards = state.rules.cards.names(drawn)
        told = {"side": side, "faction": power.faction_id(state), "cards": cards}
        state.tell("unearth", told, reveals=True, chance=True)
