"""Powers that change the order of a trick's cards.

They act in stages: a card's own power, then the lead's, then a win that is owed, and last the
power that levels them all.
"""

from __future__ import annotations

from typing import ClassVar, final

from mypy_extensions import i64

from conjury.games.claim.powers.tally import KeepsTally
from conjury.games.claim.rules.model import (
    BEATS_ALL,
    FATED,
    FOLLOWS,
    NONE,
    RECRUIT,
    STRAYS,
    TRUMPS,
    Capture,
    PlayedCard,
)
from conjury.games.claim.rules.power import SOLVABLE, SOLVABLE_ONCE_PLAYED, Faction, Power
from conjury.games.claim.rules.ranking import is_led_with, lead_in
from conjury.games.claim.rules.state import ClaimState
from conjury.games.claim.rules.trick import strongest


def _stand(state: ClaimState, plays: list[PlayedCard], place: int, as_: i64, by: Power) -> None:
    play = plays[place]
    plays[place] = play.restood(as_, state.rank_of(play), by.faction, False)


@final
class Beats(Power):
    """It beats any lead of another faction. You must still follow if you can."""

    def __init__(self, prey: str) -> None:
        super().__init__(SOLVABLE)
        self.prey = prey

    def standing(self, led: Faction) -> int:
        return TRUMPS if led.id == self.prey else STRAYS


@final
class FollowsAnyLead(Power):
    """It may answer any lead, and counts as following."""

    def __init__(self) -> None:
        super().__init__(SOLVABLE)

    def standing(self, led: Faction) -> int:
        return FOLLOWS


@final
class FollowsIfHigher(Power):
    """It follows a lead that it outranks by `margin`, but lifts no duty to play the led faction."""

    def __init__(self, margin: int) -> None:
        super().__init__(SOLVABLE_ONCE_PLAYED)
        self.margin = margin

    def reorder(self, state: ClaimState, plays: list[PlayedCard]) -> None:
        lead = lead_in(state, plays)
        if lead is None or not state.shows_rank(lead):
            return
        for place, play in enumerate(plays):
            may_follow = self.is_of(play) and play.standing == STRAYS and state.shows_rank(play)
            if may_follow and state.rank_of(play) - state.rank_of(lead) >= self.margin:
                _stand(state, plays, place, FOLLOWS, self)


@final
class CallsForPartner(Power):
    """A lead of it must be followed with the other half of its pair. Its own kind does not."""

    def __init__(self) -> None:
        super().__init__(SOLVABLE_ONCE_PLAYED)

    def calls_for_partner(self) -> bool:
        return True

    def reorder(self, state: ClaimState, plays: list[PlayedCard]) -> None:
        if is_led_with(state, self.faction, plays) and self.is_of(plays[0]):
            _stand(state, plays, 0, FOLLOWS, self)


@final
class CapturesEqual(Power):
    """Played straight after an opponent's card of its rank, it scores that card and beats all."""

    def __init__(self) -> None:
        super().__init__(SOLVABLE_ONCE_PLAYED)

    def on_play(self, state: ClaimState, play: PlayedCard) -> None:
        if len(state.trick) < 2 or state.is_play_free():
            return
        prey = state.trick[-2]
        if state.side(prey.seat) == state.side(play.seat) or prey.standing == FATED:
            return
        is_equal = state.rank_of(prey) == state.rank_of(play)
        if is_equal and state.shows_rank(prey) and state.shows_rank(play):
            state.captures = [*state.captures, Capture(prey, play, state.cards_played() == 2)]
            state.trick.pop(-2)
            state.pile(play.seat).append(prey.card)
            state.reorder()
            if state.heard():
                told = {"seat": play.seat, "by": state.name(play.card)}
                state.tell("capture", {**told, "card": state.name(prey.card), "from": prey.seat})

    def reorder(self, state: ClaimState, plays: list[PlayedCard]) -> None:
        for capture in state.captures:
            for place, play in enumerate(plays):
                is_taker = play.seat == capture.taker.seat and play.card == capture.taker.card
                if is_taker and self.is_of(play):
                    _stand(state, plays, place, BEATS_ALL, self)


def _let_lowest_win(state: ClaimState, plays: list[PlayedCard], power: Power) -> None:
    if is_led_with(state, power.faction, plays):
        for place, play in enumerate(plays):
            if play.standing == FOLLOWS:
                plays[place] = play.restood(FOLLOWS, state.rank_of(play), power.faction, True)


@final
class LowestWins(Power):
    """When it is led, the lowest card that follows is the best."""

    stage: ClassVar[int] = 1

    def __init__(self) -> None:
        super().__init__(SOLVABLE_ONCE_PLAYED)

    def reorder(self, state: ClaimState, plays: list[PlayedCard]) -> None:
        _let_lowest_win(state, plays, self)


@final
class LowestWinsByTurns(KeepsTally):
    """`LowestWins`, but only while its `sign` is away. Each win with one brings or removes that."""

    stage: ClassVar[int] = 1

    def __init__(self, sign: str) -> None:
        super().__init__(SOLVABLE_ONCE_PLAYED, sign, False)

    def reorder(self, state: ClaimState, plays: list[PlayedCard]) -> None:
        if self.count(state) == 0:
            _let_lowest_win(state, plays, self)

    def on_win(self, state: ClaimState, play: PlayedCard) -> None:
        comes = self.count(state) == 0
        self.add(state, 1 if comes else -1)
        if state.heard():
            told = {"faction": self.faction_id(state), "sign": self.thing, "comes": comes}
            state.tell("sign", told)


@final
class LosesToHighStrays(Power):
    """When it is led, other factions' cards from rank `least` up are trumps."""

    stage: ClassVar[int] = 1

    def __init__(self, least: int) -> None:
        super().__init__(SOLVABLE_ONCE_PLAYED)
        self.least = least

    def reorder(self, state: ClaimState, plays: list[PlayedCard]) -> None:
        if is_led_with(state, self.faction, plays):
            for place, play in enumerate(plays):
                is_high = state.shows_rank(play) and state.rank_of(play) >= self.least
                if is_high and play.standing == STRAYS:
                    _stand(state, plays, place, TRUMPS, self)


@final
class WinsNextTrick(KeepsTally):
    """Phase 1: a win with one makes its player sure of the phase's following trick."""

    stage: ClassVar[int] = 2

    def __init__(self) -> None:
        super().__init__(SOLVABLE, "sure win", True)

    def after_verdict(self, state: ClaimState) -> None:
        self.tally(state).counts = [0] * len(state.seats)

    def on_win(self, state: ClaimState, play: PlayedCard) -> None:
        if state.phase == RECRUIT and not state.is_a_hand_empty():
            self.add(state, 1, play.seat)
            if state.heard():
                state.tell("fate", {"seat": play.seat, "card": state.name(play.card)})

    def reorder(self, state: ClaimState, plays: list[PlayedCard]) -> None:
        own = [play for play in plays if self.count(state, play.seat) > 0]
        if own:
            _stand(state, plays, plays.index(own[strongest(own)]), FATED, self)


@final
class LevelsAsPrize(Power):
    """Phase 1: with one among the prizes, nobody has to follow, and rank alone decides."""

    stage: ClassVar[int] = 3

    def __init__(self) -> None:
        super().__init__(SOLVABLE)

    def frees_play(self, state: ClaimState) -> bool:
        is_undecided = state.winner == NONE
        return is_undecided and len(state.rules.cards.of_faction(state.prizes, self.faction)) > 0

    def reorder(self, state: ClaimState, plays: list[PlayedCard]) -> None:
        if self.frees_play(state):
            for place in range(len(plays)):
                _stand(state, plays, place, FOLLOWS, self)
