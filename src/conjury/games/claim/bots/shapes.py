"""What the bots read off the shapes of a deck's powers, whoever designed its factions."""

from __future__ import annotations

from typing import Final, TypeVar, final

from mypy_extensions import mypyc_attr

from conjury.games.claim.powers.order import (
    CapturesEqual,
    LowestWins,
    LowestWinsByTurns,
    WinsNextTrick,
)
from conjury.games.claim.powers.ranks import (
    ChangesAllCards,
    ChangesOtherFactions,
    ChangesSameRank,
    LosersTakeTokens,
)
from conjury.games.claim.powers.sending import DiscardedIfFarAhead, DiscardsOtherCards
from conjury.games.claim.powers.votes import PairsWith
from conjury.games.claim.rules.cards import Cards
from conjury.games.claim.rules.model import NONE
from conjury.games.claim.rules.power import Power

P = TypeVar("P", bound=Power)

# Two of the words that `Power.vote_rule` gives.
FEWEST: Final = "fewest"
DISPLAY: Final = "display"


@final
@mypyc_attr(serializable=True)
class DeckShapes:
    """The lists of flags and numbers are by faction.

    An `odd_vote` is one that is not simply a count of cards. `lasting` is what one scored card adds
    to the rank of an average later card. A winner that is `spare` ranks ahead is discarded.
    """

    def __init__(self, cards: Cards) -> None:
        powers = [faction.power for faction in cards.factions]
        self.reorders = [power.has("reorder") for power in powers]
        self.captures = [_has(power, CapturesEqual) for power in powers]
        self.discards_others = [_has(power, DiscardsOtherCards) for power in powers]
        self.spare = [_spare(power) for power in powers]
        self.lasting = [_lasting(power) for power in powers]
        self.sure_wins = _parts(powers, WinsNextTrick)
        self.tokens = _parts(powers, LosersTakeTokens)
        self.wants_fewest = [power.vote_rule() == FEWEST for power in powers]
        self.is_displayed = [power.vote_rule() == DISPLAY for power in powers]
        self.weighs_cards = any(power.has("weight") for power in powers)
        self.odd_vote = [power.has("weight") or power.has("bid") for power in powers]
        for pairing in _parts(powers, PairsWith):
            other = cards.number_of(pairing.other)
            if other != NONE:
                self.odd_vote[pairing.faction] = self.odd_vote[other] = True
        self.has_odd_votes = True in self.odd_vote
        # Whether phase 2 takes more than comparing printed ranks and counting cards.
        self.bends_battle = (
            self.has_odd_votes
            or any(self.reorders + self.discards_others)
            or any(margin != NONE for margin in self.spare)
            or any(back != NONE for back in cards.back)
            or any(power.has("bonus") or power.has("bonus_for_rank") for power in powers)
        )


def usefulness(power: Power, height: float) -> float:
    """From 0 to 1: how good a card of that height is at winning tricks."""
    if _has(power, LowestWins):
        return 1.0 - height
    if _has(power, LowestWinsByTurns):
        return 0.25 + abs(height - 0.5)
    return height


def shape_of(power: Power) -> str:
    """Powers that agree in this are played alike."""
    lasting = _lasting(power)
    if lasting == 0.0:
        return type(power).__name__
    return "raises ranks" if lasting > 0.0 else "lowers ranks"


def _parts(powers: list[Power], shape: type[P]) -> list[P]:
    return [part for power in powers for part in power.parts() if isinstance(part, shape)]


def _has(power: Power, shape: type[Power]) -> bool:
    return len(_parts([power], shape)) > 0


def _spare(power: Power) -> int:
    parts = _parts([power], DiscardedIfFarAhead)
    return parts[0].margin if parts else NONE


def _lasting(power: Power) -> float:
    total = 0.0
    for part in power.parts():
        if isinstance(part, ChangesAllCards):
            total += part.amount
        elif isinstance(part, ChangesOtherFactions):
            total += 0.8 * part.amount
        elif isinstance(part, ChangesSameRank):
            total += 0.1 * part.amount
    return total
