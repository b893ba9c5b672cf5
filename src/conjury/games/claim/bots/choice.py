"""Which card to play: each gets a score from fitted weights, and a higher score better odds."""

from __future__ import annotations

from abc import abstractmethod
from typing import Final

from mypy_extensions import i64

from conjury.engine import Rng
from conjury.games.claim.bots.card_values import CardValues, standing_of, waiting_bonus
from conjury.games.claim.bots.linear_model import LinearModel, shares
from conjury.games.claim.rules.model import STANDING_WORTH
from conjury.games.claim.rules.state import ClaimState
from conjury.games.claim.rules.trick import strongest

HOPELESS: Final = -1_000_000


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
        self.to_beat: i64 = HOPELESS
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
