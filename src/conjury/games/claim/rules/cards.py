"""The cards of one deck, as tables indexed by a card's number."""

from __future__ import annotations

from mypy_extensions import mypyc_attr

from conjury.games.claim.rules.hooks import Faction
from conjury.games.claim.rules.model import FOLLOWS


@mypyc_attr(serializable=True)
class Cards:
    """Cards that are alike share a number. Numbers rise by faction, then by rank.

    From `count` on, the numbers are tokens: things that lie in a score pile as a faction's card.
    """

    def __init__(
        self, factions: list[Faction], ranks: list[list[int]], tokens: dict[str, int]
    ) -> None:
        self.factions = factions
        self.ids: list[str] = []
        self.faction: list[int] = []
        self.rank: list[int] = []
        self.deck: list[int] = []
        self.first: list[int] = []  # by faction, with one more entry to end the last
        for faction in factions:
            self.first.append(len(self.ids))
            for rank in sorted(set(ranks[faction.number])):
                self.deck += [len(self.ids)] * ranks[faction.number].count(rank)
                self._add(f"{faction.id}-{rank}", faction, rank)
        self.count = len(self.ids)
        self.first.append(self.count)
        self.power = [factions[number] for number in self.faction]
        # By led faction, then by card. Compiled, bytes are quicker to index than a list.
        self.standing = [
            bytes([FOLLOWS if own is led else own.standing(led) for own in self.power])
            for led in factions
        ]
        self._first_token: dict[str, int] = {}
        for token, rank in tokens.items():
            self._first_token[token] = len(self.ids)
            for faction in factions:
                self._add(f"{token}:{faction.id}", faction, rank)

    def _add(self, card_id: str, faction: Faction, rank: int) -> None:
        self.ids.append(card_id)
        self.faction.append(faction.number)
        self.rank.append(rank)

    def token(self, token: str, faction: int) -> int:
        return self._first_token[token] + faction

    def names(self, cards: list[int]) -> list[str]:
        return [self.ids[card] for card in cards]

    def title(self, card: int) -> str:
        return f"{self.power[card].name} {self.rank[card]}"

    def factions_among(self, cards: list[int]) -> list[int]:
        return sorted({self.faction[card] for card in cards})
