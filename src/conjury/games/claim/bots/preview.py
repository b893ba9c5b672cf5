"""How a trick would go after a card, judged by the rules' own functions."""

from __future__ import annotations

from typing import final

from mypy_extensions import i64

from conjury.games.claim.bots.card_values import CardValues, waiting_bonus
from conjury.games.claim.rules.model import (
    BATTLE,
    BEATS_ALL,
    FATED,
    NONE,
    STRAYS,
    UNMARKED,
    Haul,
    Marks,
    PlayedCard,
)
from conjury.games.claim.rules.ranking import reordered, with_bonuses
from conjury.games.claim.rules.state import ClaimState
from conjury.games.claim.rules.trick import strongest
from conjury.games.claim.rules.veils import Veils


@final
class TrickPreview:
    """For the seat to play. A card whose rank is hidden from all counts as its middle rank.

    `marks` are those that the seat's card will get, but for what powers add.
    """

    def __init__(self, values: CardValues, state: ClaimState, seat: i64) -> None:
        self.shapes = values.shapes
        self.state = state
        self.seat = seat
        self.trick = _face_up(state) if state.phase == BATTLE else state.trick
        self.marks = state.marks
        if state.seats[seat].charms:
            self.marks = Marks((), waiting_bonus(state, seat), state.marks.guise, state.marks.free)

    def with_card(self, card: i64, marks: Marks) -> list[PlayedCard]:
        """The trick with the seat's card, which comes last."""
        return self._played_on(card, marks, 0, False)

    def finished(self, card: i64, marks: Marks, is_contested: bool) -> list[PlayedCard]:
        """The trick with the answers of the opponents still to play, from their hands.

        Each wins as cheaply as it can, if the trick `is_contested`, and otherwise follows low.
        A partner's card, and one that is merely thrown away, are left out.
        """
        state = self.state
        later = len(state.seats) - 1 - state.cards_played() // state.cards_each
        return self._played_on(card, marks, later, is_contested)

    def is_ours(self, plays: list[PlayedCard]) -> bool:
        return self.state.side(plays[strongest(plays)].seat) == self.state.side(self.seat)

    def is_owed_to_another(self) -> bool:
        """Whether someone else wins this trick whatever is played."""
        for power in self.shapes.sure_wins:
            if power.count(self.state, self.seat) < sum(power.tally(self.state).counts):
                return not self.state.is_play_free()
        return False

    def hauls(self, plays: list[PlayedCard]) -> list[Haul]:
        """Phase 2: who would collect each card. Those that a power discards are left out."""
        state, best = self.state, plays[strongest(plays)]
        loser = state.after(best.seat) if self.is_ours(plays) else self.seat
        faction: i64 = best.power.faction
        discards_others = faction != NONE and self.shapes.discards_others[faction]
        return [
            Haul(loser if play.power.traits.goes_to_loser else best.seat, play.card, play.power)
            for play in plays
            if not (self._is_far_ahead(best, plays) if play is best else discards_others)
        ]

    def _is_far_ahead(self, best: PlayedCard, plays: list[PlayedCard]) -> bool:
        faction: i64 = best.power.faction
        spare: i64 = NONE if faction == NONE else self.shapes.spare[faction]
        if spare == NONE:
            return False
        least = self.state.rank_of(best) - spare
        return all(play is best or self.state.rank_of(play) <= least for play in plays)

    def _played_on(
        self, card: i64, marks: Marks, later: i64, is_contested: bool
    ) -> list[PlayedCard]:
        state, seat = self.state, self.seat
        led = state.led
        if led == NONE:
            # The rules judge a card by the state's led faction, so it is set for the while.
            cards = state.rules.cards
            state.led = marks.guise
            if marks.guise == NONE:
                state.led = cards.calls[i64(cards.faction[card])]
        plays = self._laid(self.trick, seat, card, marks)
        for _ in range(later):
            seat = state.after(seat)
            if state.side(seat) != state.side(self.seat) and plays[-1].standing != BEATS_ALL:
                plays = self._answered(plays, seat, is_contested and self.is_ours(plays))
        state.led = led
        return plays

    def _answered(self, plays: list[PlayedCard], seat: i64, to_win: bool) -> list[PlayedCard]:
        rules, held = self.state.rules, self.state.seats[seat].held
        lead, standing = rules.leads[self.state.led], rules.cards.standing[self.state.led]
        is_bound = held.has_any(lead.own)
        if to_win:
            strays_may_win = self._is_reordered(plays)
            for card in held.among(lead.following if is_bound else rules.every_card):
                reorders = self.shapes.reorders[i64(rules.cards.faction[i64(card)])]
                if strays_may_win or reorders or standing[i64(card)] != STRAYS:
                    answered = self._laid(plays, seat, card, UNMARKED)
                    if not self.is_ours(answered):
                        return answered
        return self._laid(plays, seat, held.among(lead.own)[0], UNMARKED) if is_bound else plays

    def _laid(
        self, earlier: list[PlayedCard], seat: i64, card: i64, marks: Marks
    ) -> list[PlayedCard]:
        state = self.state
        plays = earlier.copy()
        plays.append(state.judge(seat, card, with_bonuses(state, seat, card, marks)))
        if state.phase != BATTLE or self._is_reordered(plays):
            plays = reordered(state, plays)
            play = plays[-1]
            if earlier and self._captures(play, plays[-2]):
                plays[-1] = play.restood(BEATS_ALL, state.rank_of(play), play.power.faction, False)
        return plays

    def _is_reordered(self, plays: list[PlayedCard]) -> bool:
        """In phase 2, only a card in the trick can change its order."""
        of = self.state.rules.cards.faction
        for play in plays:  # noqa: SIM110 - compiled, a loop beats `any`
            if self.shapes.reorders[i64(of[play.card])]:
                return True
        return False

    def _captures(self, play: PlayedCard, prey: PlayedCard) -> bool:
        state, faction = self.state, play.power.faction
        if faction == NONE or not self.shapes.captures[faction] or state.is_play_free():
            return False
        is_next = state.after(prey.seat) == play.seat and prey.standing != FATED
        both_show = state.shows_rank(prey) and state.shows_rank(play)
        return is_next and both_show and state.rank_of(prey) == state.rank_of(play)


def _face_up(state: ClaimState) -> list[PlayedCard]:
    """The trick, with the sample's guess in place of a card that is led face down."""
    veils = state.find(Veils) if state.rules.has_veils else None
    if veils is None or veils.face_down == NONE:
        return state.trick
    lead = state.trick[0]
    return [state.judge(lead.seat, veils.face_down, lead.marks), *state.trick[1:]]
