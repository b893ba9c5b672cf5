"""Which card to play: each gets a score from fitted weights, and a higher score better odds."""

from __future__ import annotations

from abc import abstractmethod
from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from conjury.engine import Rng
from conjury.games.claim.bots import features as f
from conjury.games.claim.bots.card_values import CardValues, standing_of, waiting_bonus
from conjury.games.claim.bots.linear_model import LinearModel, shares
from conjury.games.claim.rules.model import FOLLOWS, NONE, RECRUIT, STANDING_WORTH, TRUMPS
from conjury.games.claim.rules.state import ClaimState
from conjury.games.claim.rules.trick import strongest

_HOPELESS: Final = -1_000_000
_HEIGHT_A_RANK: Final = 0.1


class CardChoice:
    """What the seat to play faces, worked out once for all its cards."""

    def __init__(
        self, values: CardValues, model: LinearModel, state: ClaimState, seat: i64
    ) -> None:
        self.values = values
        self.model = model
        self.state = state
        self.seat = seat
        self.bonus: i64 = waiting_bonus(state, seat)
        self.cards_left = float(state.seats[seat].held.size) / float(state.rules.hand_size)
        self.to_beat: i64 = _HOPELESS
        self.is_ours = False
        trick = state.trick
        if trick:
            ahead = trick[strongest(trick)]
            self.to_beat = ahead.strength
            self.is_ours = state.side(ahead.seat) == state.side(seat)
        self.yet_to_play: i64 = len(state.seats) - 1 - state.cards_played() // state.cards_each

    @abstractmethod
    def score(self, card: i64) -> float:
        raise NotImplementedError

    def strength(self, card: i64) -> i64:
        state = self.state
        rank: i64 = state.rules.cards.rank[card]
        return standing_of(state, card, state.marks) * STANDING_WORTH + rank + self.bonus

    def scores(self, moves: list[int]) -> list[float]:
        """For the cards among `moves`, which come first."""
        count = self.state.rules.cards.count
        return [self.score(move) for move in moves if move < count]

    def choose(self, moves: list[int], sharpness: float, rng: Rng) -> int:
        """The sharper, the likelier the best card."""
        if len(moves) == 1 or moves[1] >= self.state.rules.cards.count:
            return moves[0]
        return moves[draw(shares(self.scores(moves), sharpness), rng)]

    def best(self, moves: list[int], error: float, rng: Rng) -> int:
        """The card that looks best, when each score is overrated by up to `error`."""
        looks = [score + error * rng.fraction() for score in self.scores(moves)]
        return moves[looks.index(max(looks))]


def draw(odds: list[float], rng: Rng) -> i64:
    left = rng.fraction()
    place: i64 = 0
    while place < len(odds) - 1 and left >= odds[place]:
        left -= odds[place]
        place += 1
    return place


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
        is_lacked = state.seats[state.after(self.seat)].lacks(own)
        if is_lacked:
            score += model.weigh(own, block + f.KIN_LACKED, 1.0)
        chance = self._chance(card, is_lacked)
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
        self._threat: i64 = _HOPELESS

    def score(self, card: i64) -> float:
        model, state = self.model, self.state
        of = state.rules.cards.faction
        own: i64 = of[card]
        race, height, strength = self.races[own], self.values.height[card], self.strength(card)
        if self.is_ours and self.to_beat >= strength:
            wins = self.to_beat >= self._threat_to(state.led)
        else:
            led = own if state.led == NONE else state.led
            wins = strength > self.to_beat and strength >= self._threat_to(led)
        block: i64 = f.WINNING_LEAD if wins else f.LOSING_LEAD
        if state.trick:
            block = f.WINNING_ANSWER if wins else f.LOSING_ANSWER
        need, close = race.need(), race.closeness()
        score = model.weigh(own, block + f.SPENT, 1.0)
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
            self._threatened, self._threat = led, _HOPELESS
            for _ in range(self.yet_to_play):
                seat = state.after(seat)
                if state.side(seat) != state.side(self.seat):
                    self._threat = max(self._threat, _best_answer(state, self.hands[seat], led))
        return self._threat


def _best_answer(state: ClaimState, hand: list[int], led: i64) -> i64:
    cards = state.rules.cards
    standings, low, high = cards.standing[led], cards.first[led], cards.first[led + 1]
    following: i64 = _HOPELESS
    straying: i64 = _HOPELESS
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


def card_choice(values: CardValues, model: LinearModel, state: ClaimState, seat: i64) -> CardChoice:
    if state.phase == RECRUIT:
        return RecruitChoice(values, model, state, seat)
    return BattleChoice(values, model, state, seat)
