"""What follows from the faction that is led, worked out once for a deck."""

from __future__ import annotations

from typing import Any, Final, final

from mypy_extensions import i64

from conjury.games.claim.rules.cards import Cards
from conjury.games.claim.rules.hand import CardGroup
from conjury.games.claim.rules.model import (
    FOLLOWS,
    NONE,
    STANDING_WORTH,
    STRAYS,
    UNMARKED,
    Marks,
    PlayedCard,
)
from conjury.games.claim.rules.power import POWERLESS


@final
class Lead:
    """`own` are the faction's cards, `others` the rest, and `following` all that follow it.

    A play that stands as it does on an `earlier` lead is shared with it, so that all of a deck's
    plays fit the processor's first cache.
    """

    def __init__(
        self, cards: Cards, faction: int, players: int, earlier: tuple[Lead, ...] = ()
    ) -> None:
        deck, standing = range(cards.count), cards.standing[faction]
        self.cards: Final = cards
        self.faction: Final[i64] = faction
        self.players: Final[i64] = players
        self.own: Final = CardGroup([card for card in deck if cards.faction[card] == faction])
        self.others: Final = CardGroup([card for card in deck if cards.faction[card] != faction])
        self.following: Final = CardGroup([card for card in deck if standing[card] == FOLLOWS])
        self._earlier: Final = earlier
        self._unmarked: Final[list[PlayedCard]] = []
        for card in deck:
            alike = [
                lead for lead in earlier if cards.standing[lead.faction][card] == standing[card]
            ]
            for seat in range(players):
                play = alike[0].unmarked(seat, card) if alike else self.judge(seat, card, UNMARKED)
                self._unmarked.append(play)

    def judge(self, seat: i64, card: i64, marks: Marks) -> PlayedCard:
        """The card as it stands to this lead."""
        cards = self.cards
        if marks.guise == NONE:
            standing: i64 = cards.standing[self.faction][card]
            power = cards.power[card]
        else:
            standing = FOLLOWS if marks.guise == self.faction else STRAYS
            power = POWERLESS
        if marks.free and standing == STRAYS:
            standing = FOLLOWS
        strength = standing * STANDING_WORTH + cards.rank[card] + marks.bonus
        return PlayedCard(seat, card, marks, standing, strength, power)

    def unmarked(self, seat: i64, card: i64) -> PlayedCard:
        """`judge` for a card with no marks, ready made."""
        return self._unmarked[card * self.players + seat]

    def __reduce__(self) -> tuple[Any, ...]:
        # The plays are far quicker to make again than to pickle.
        return Lead, (self.cards, self.faction, self.players, self._earlier)
