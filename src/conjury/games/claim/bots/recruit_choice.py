"""How a card is scored in phase 1: by what it spends, and by its chance of the prize."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from conjury.games.claim.bots import features as f
from conjury.games.claim.bots.card_values import CardValues, standing_of
from conjury.games.claim.bots.choice import CardChoice
from conjury.games.claim.bots.linear_model import LinearModel
from conjury.games.claim.bots.preview import TrickPreview
from conjury.games.claim.rules.model import BEATS_ALL, NONE, TRUMPS, PlayedCard
from conjury.games.claim.rules.state import ClaimState
from conjury.games.claim.rules.trick import strongest

_HEIGHT_A_RANK: Final = 0.1


@final
class RecruitChoice(CardChoice):
    """It reads only what the seat can see."""

    def __init__(
        self, values: CardValues, model: LinearModel, state: ClaimState, seat: i64
    ) -> None:
        super().__init__(values, model, state, seat)
        self.prize: i64 = values.best(state.prizes)
        self.hand = state.seats[seat].hand
        self.followers = state.seats[seat].followers
        self.prize_kin = self._kin(self.prize, self.followers)
        self.preview = TrickPreview(values, state, seat) if state.rules.bends_tricks else None

    def score(self, card: i64) -> float:
        values, model, state = self.values, self.model, self.state
        of = state.rules.cards.faction
        block: i64 = f.ANSWERING if state.trick else f.LEADING
        own: i64 = of[card]
        height, kin = values.height[card], self._kin(card, self.hand)
        score = model.weigh(own, block + f.PLAYED, 1.0)
        score += model.weigh(own, block + f.HEIGHT, height)
        score += model.weigh(own, block + f.HEIGHT_SQUARED, height * height)
        score += model.weigh(own, block + f.KIN_HELD, 0.3 * kin)
        score += model.weigh(own, block + f.EARLY, self.cards_left)
        score += model.weigh(own, block + f.EARLY_HEIGHT, self.cards_left * height)
        if kin == 1.0:
            score += model.weigh(own, block + f.LAST_OF_KIN, self.cards_left)
        prize, prize_kin = self.prize, self.prize_kin
        if values.trades_with_prize[card] and state.marks.guise == NONE:
            prize, card = card, values.worst(state.prizes)
            prize_kin = self._kin(prize, self.followers)
            own = of[card]
            score += model.weigh(own, block + f.SWAPPED, 1.0)
            score += model.weigh(own, block + f.SWAPPED_HEIGHT, values.height[card])
        is_lacked = state.seats[state.after(self.seat)].lacks(state.rules.cards.calls[own])
        if is_lacked:
            score += model.weigh(own, block + f.KIN_LACKED, 1.0)
        preview = self.preview
        if preview is None:
            chance = self._chance(card, is_lacked)
        else:
            plays = preview.with_card(card, preview.marks)
            is_ahead = strongest(plays) == len(plays) - 1 and not preview.is_owed_to_another()
            chance = self._chance_amid_powers(plays[-1], is_lacked) if is_ahead else 0.0
            if plays[-1].standing == BEATS_ALL:
                score += model.weigh(own, f.CAPTURES, 1.0)
        if chance == 0.0:
            return score
        score += model.weigh(own, block + f.CHANCE, chance)
        for play in state.trick:
            score += model.weigh(of[play.card], block + f.CHANCE_OVER, chance)
        theirs: i64 = of[prize]
        height = values.height[prize]
        score += model.weigh(theirs, block + f.PRIZE, chance)
        score += model.weigh(theirs, block + f.PRIZE_HEIGHT, chance * (2.0 * height - 1.0))
        score += model.weigh(theirs, block + f.PRIZE_HEIGHT_SQUARED, chance * height * height)
        return score + model.weigh(theirs, block + f.PRIZE_KIN, 0.3 * chance * prize_kin)

    def _chance(self, card: i64, is_lacked: bool) -> float:
        if self.strength(card) <= self.to_beat:
            return 0.0
        if self.yet_to_play == 0 or standing_of(self.state, card, self.state.marks) == TRUMPS:
            return 1.0
        height = self.values.height[card] + _HEIGHT_A_RANK * float(self.bonus)
        return self._chance_to_hold(height, is_lacked)

    def _chance_amid_powers(self, play: PlayedCard, is_lacked: bool) -> float:
        """For a play that is ahead so far."""
        if self.yet_to_play == 0 or play.standing >= TRUMPS:
            return 1.0
        height = self.values.height[play.card] + _HEIGHT_A_RANK * float(play.marks.bonus)
        if self.state.is_play_free():
            return self._chance_to_hold(height * abs(height), False)  # any card may answer it
        return self._chance_to_hold(1.0 - height if play.lowest_wins else height, is_lacked)

    def _chance_to_hold(self, height: float, is_lacked: bool) -> float:
        height = max(0.0, min(1.0, height))
        if is_lacked and self.yet_to_play == 1:
            return 0.8 + 0.2 * height
        return height * height if self.yet_to_play > 1 else 0.5 * height * (1.0 + height)

    def _kin(self, card: i64, cards: list[int]) -> float:
        deck = self.state.rules.cards
        faction: i64 = deck.faction[card]
        low, high = deck.first[faction], deck.first[faction + 1]
        count = 0.0
        for other in cards:
            if low <= other < high:
                count += 1.0
        return count
