"""Phase 2: what powers add to a card's score, in decks where they bend tricks or votes."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from conjury.games.claim.bots import features as f
from conjury.games.claim.bots.card_values import CardValues
from conjury.games.claim.bots.linear_model import LinearModel
from conjury.games.claim.bots.outlook import VoteOutlook
from conjury.games.claim.bots.preview import TrickPreview
from conjury.games.claim.rules.hand import NO_CARDS
from conjury.games.claim.rules.model import PlayedCard
from conjury.games.claim.rules.state import ClaimState
from conjury.games.claim.rules.trick import strongest

_POINTS_A_VOTE: Final = 10.0  # so that the weight of a surprise is of the others' size


@final
class PowerEffects:
    """`needs` is how open each faction's vote is, from 0 to 1."""

    def __init__(
        self, values: CardValues, model: LinearModel, state: ClaimState, seat: i64
    ) -> None:
        self.shapes = values.shapes
        self.model = model
        self.state = state
        self.side = state.side(seat)
        self.cards_left = float(state.seats[seat].held.size - 1) / float(state.rules.hand_size)
        self.preview = TrickPreview(values, state, seat)
        self.outlook = VoteOutlook(values, state, seat) if self.shapes.has_odd_votes else None
        self.needs: list[float] = []

    def lead(self, faction: i64, in_cards: float) -> float:
        """The side's lead in the faction's vote, given how many more of its cards it has."""
        outlook = self.outlook
        if outlook is None or not self.shapes.odd_vote[faction]:
            return in_cards
        return outlook.lead(faction)

    def likely_trick(self, card: i64) -> list[PlayedCard]:
        """The opponents win it if they can, unless a vote is such that they would rather not."""
        preview, outlook = self.preview, self.outlook
        contested = preview.finished(card, preview.marks, True)
        led: i64 = self.state.rules.cards.faction[contested[0].card]
        is_answered = contested[-1].seat != preview.seat
        if outlook is None or not (is_answered and self.shapes.odd_vote[led]):
            return contested
        if preview.is_ours(contested):
            return contested
        ducked = preview.finished(card, preview.marks, False)
        is_worse = trick_gain(preview, outlook, ducked) < trick_gain(preview, outlook, contested)
        return ducked if is_worse else contested

    def score(self, plays: list[PlayedCard]) -> float:
        model, state, outlook = self.model, self.state, self.outlook
        of, hauls, score = state.rules.cards.faction, self.preview.hauls(plays), 0.0
        for haul in hauls:
            faction: i64 = of[haul.card]
            lasting = self.shapes.lasting[faction] * self.cards_left
            if lasting != 0.0:
                score += model.weigh(faction, f.LASTING, self._sign(haul.seat) * lasting)
        if len(hauls) < len(plays):
            best, wasted = plays[strongest(plays)], 0.0
            for play in plays:
                wasted += self.needs[of[play.card]]
            for haul in hauls:
                wasted -= self.needs[of[haul.card]]
            score += model.weigh(of[best.card], f.WASTED, -self._sign(best.seat) * wasted)
        if outlook is not None:
            surprises = outlook.surprises(hauls, [play.card for play in plays])
            for faction in range(i64(len(surprises))):
                score += model.weigh(faction, f.SURPRISE, _POINTS_A_VOTE * surprises[faction])
        return score

    def _sign(self, seat: i64) -> float:
        return 1.0 if self.state.side(seat) == self.side else -1.0


def trick_gain(
    preview: TrickPreview, outlook: VoteOutlook, plays: list[PlayedCard], lost: list[int] = NO_CARDS
) -> float:
    """The votes that the side gains by this trick, if the `lost` cards also leave its pile."""
    return outlook.gain(preview.hauls(plays), [play.card for play in plays], lost)
