"""How a card is scored in phase 2: by whether it wins, and by how open each vote is."""

from __future__ import annotations

from typing import final

from mypy_extensions import i64, mypyc_attr

from conjury.games.claim.bots import features as f
from conjury.games.claim.bots.card_values import CardValues
from conjury.games.claim.bots.choice import HOPELESS, CardChoice
from conjury.games.claim.bots.linear_model import LinearModel
from conjury.games.claim.bots.power_effects import PowerEffects
from conjury.games.claim.rules.model import FOLLOWS, NONE, STANDING_WORTH
from conjury.games.claim.rules.state import ClaimState


@final
@mypyc_attr(acyclic=True)
class VoteRace:
    """The contest for one faction's vote, from one side."""

    def __init__(self) -> None:
        self.ours = 0.0  # cards in hand
        self.theirs = 0.0
        self.their_best: i64 = NONE
        self.on_table = 0.0
        self.ahead = 0.0  # in the score piles
        self.taller = 0.0  # our heights in hand, less theirs

    def need(self) -> float:
        to_come = self.ours + self.theirs + self.on_table
        return max(0.0, 1.0 - abs(self.ahead) / (to_come + 1.0))

    def closeness(self) -> float:
        to_come = self.ours + self.theirs + self.on_table
        if abs(self.ahead) > to_come:
            return 0.0
        forecast = self.ahead + 1.5 * self.taller
        return to_come / (to_come + forecast * forecast)


@final
class BattleChoice(CardChoice):
    """It reads every hand. Two players can deduce them, and more play on their sample's guess."""

    def __init__(
        self, values: CardValues, model: LinearModel, state: ClaimState, seat: i64
    ) -> None:
        super().__init__(values, model, state, seat)
        of, side = state.rules.cards.faction, state.side(seat)
        races = self.races = [VoteRace() for _ in range(len(state.rules.cards.factions))]
        self.hands = [player.hand for player in state.seats]
        rival = 1.0 / float(len(state.piles) - 1)
        for play in state.trick:
            races[i64(of[play.card])].on_table += 1.0
        for other in range(i64(len(state.seats))):
            is_ally = state.side(other) == side
            for card in self.hands[other]:
                height = values.height[i64(card)]
                race = races[i64(of[i64(card)])]
                if is_ally:
                    race.ours += 1.0
                    race.taller += height
                else:
                    race.theirs += 1.0
                    race.taller -= rival * height
                    if card > race.their_best:
                        race.their_best = card
        for other in range(i64(len(state.piles))):
            for card in state.piles[other]:
                races[i64(of[i64(card)])].ahead += 1.0 if other == side else -rival
        self._threatened: i64 = NONE
        self._threat: i64 = HOPELESS
        self.powers: PowerEffects | None = None
        if values.shapes.bends_battle:
            powers = self.powers = PowerEffects(values, model, state, seat)
            for faction in range(i64(len(races))):
                races[faction].ahead = powers.lead(faction, races[faction].ahead)
            powers.needs = [race.need() for race in races]

    def score(self, card: i64) -> float:
        model, state = self.model, self.state
        of = state.rules.cards.faction
        own: i64 = of[card]
        race, height, strength = self.races[own], self.values.height[card], self.strength(card)
        powers, score = self.powers, 0.0
        if powers is not None:
            plays = powers.likely_trick(card)
            wins, score = powers.preview.is_ours(plays), powers.score(plays)
        elif self.is_ours and self.to_beat >= strength:
            wins = self.to_beat >= self._threat_to(state.led)
        else:
            led = own if state.led == NONE else state.led
            wins = strength > self.to_beat and strength >= self._threat_to(led)
        block: i64 = f.WINNING_LEAD if wins else f.LOSING_LEAD
        if state.trick:
            block = f.WINNING_ANSWER if wins else f.LOSING_ANSWER
        need, close = race.need(), race.closeness()
        score += model.weigh(own, block + f.SPENT, 1.0)
        score += model.weigh(own, block + f.SPENT_HEIGHT, height)
        score += model.weigh(own, block + f.NEED, need)
        score += model.weigh(own, block + f.NEED_HEIGHT, need * height)
        score += model.weigh(own, block + f.AHEAD, 0.5 * need * race.ahead)
        score += model.weigh(own, block + f.OURS, 0.3 * race.ours)
        score += model.weigh(own, block + f.THEIRS, 0.3 * race.theirs)
        score += model.weigh(own, block + f.CARDS_LEFT, self.cards_left)
        score += model.weigh(own, block + f.CLOSE, close)
        if race.their_best != NONE:
            beats = self._rivals_below(card) / race.theirs
            score += model.weigh(own, block + f.BEATS, beats)
            score += model.weigh(own, block + f.BEATS_CLOSE, beats * close)
        if race.their_best == NONE:
            score += model.weigh(own, block + f.UNOPPOSED, 1.0)
            score += model.weigh(own, block + f.UNOPPOSED_NEED, need)
        elif card > race.their_best:
            score += model.weigh(own, block + f.MASTER, 1.0)
            score += model.weigh(own, block + f.MASTER_NEED, need)
        if wins:
            for play in state.trick:
                other: i64 = of[play.card]
                race = self.races[other]
                score += model.weigh(other, block + f.ON_TABLE, 1.0)
                score += model.weigh(other, block + f.ON_TABLE_NEED, race.need())
                score += model.weigh(other, block + f.ON_TABLE_CLOSE, race.closeness())
        return score

    def _rivals_below(self, card: i64) -> float:
        state, count = self.state, 0.0
        lowest = state.rules.cards.first[i64(state.rules.cards.faction[card])]
        for seat in range(i64(len(self.hands))):
            if state.side(seat) != state.side(self.seat):
                for other in self.hands[seat]:
                    if other >= card:
                        break
                    if other >= lowest:
                        count += 1.0
        return count

    def _threat_to(self, led: i64) -> i64:
        """The strongest card that an opponent has still to play on this lead."""
        if led != self._threatened:
            state, seat = self.state, self.seat
            self._threatened, self._threat = led, HOPELESS
            for _ in range(self.yet_to_play):
                seat = state.after(seat)
                if state.side(seat) != state.side(self.seat):
                    self._threat = max(self._threat, _best_answer(state, self.hands[seat], led))
        return self._threat


def _best_answer(state: ClaimState, hand: list[int], led: i64) -> i64:
    cards = state.rules.cards
    standings, low, high = cards.standing[led], cards.first[led], cards.first[led + 1]
    following: i64 = HOPELESS
    straying: i64 = HOPELESS
    is_bound = False
    for card in hand:
        standing: i64 = standings[i64(card)]
        strength: i64 = standing * STANDING_WORTH + cards.rank[i64(card)]
        if standing == FOLLOWS:
            following = max(following, strength)
            is_bound = is_bound or low <= card < high
        else:
            straying = max(straying, strength)
    return following if is_bound else max(following, straying)
