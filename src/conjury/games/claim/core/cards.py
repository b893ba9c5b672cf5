"""The cards of one deck, as tables indexed by a card's number."""

from __future__ import annotations

from mypy_extensions import mypyc_attr

from conjury.games.claim.core.model import FOLLOWS
from conjury.games.claim.core.pieces import Artifact, Faction


@mypyc_attr(serializable=True)
class Cards:
    """Cards that are alike share a number. Numbers rise by faction, then by rank.

    From `count` on, the numbers are tokens: artifacts that lie in a score pile as a faction's card.
    """

    def __init__(
        self, factions: list[Faction], ranks: list[list[int]], artifacts: list[Artifact]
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
        self.hooks = bytes([own.hooks for own in self.power])
        self.first_token = [0] * len(artifacts)
        for artifact in artifacts:
            token_rank = artifact.token_rank
            if token_rank is not None:
                self.first_token[artifact.number] = len(self.ids)
                for faction in factions:
                    self._add(f"{artifact.id}:{faction.id}", faction, token_rank)
        self.faction_bytes = bytes(self.faction)
        self.sway = [0] * len(self.ids)
        for faction in factions:
            self._set_sway(faction.number)

    def _set_sway(self, faction: int) -> None:
        """Weigh cards so that sums compare as piles do: by number, then by the highest card down.

        Each rank outweighs all the lower cards together, and being a card outweighs every rank.
        """
        own = [card for card in range(len(self.ids)) if self.faction[card] == faction]
        total = 0
        for rank in sorted({self.rank[card] for card in own}):
            weight = total + 1
            for card in own:
                if self.rank[card] == rank:
                    self.sway[card] = weight
                    total += weight * max(1, self.deck.count(card))
        for card in own:
            self.sway[card] += total + 1

    def _add(self, card_id: str, faction: Faction, rank: int) -> None:
        self.ids.append(card_id)
        self.faction.append(faction.number)
        self.rank.append(rank)

    def token(self, artifact: Artifact, faction: int) -> int:
        return self.first_token[artifact.number] + faction

    def names(self, cards: list[int]) -> list[str]:
        return [self.ids[card] for card in cards]

    def title(self, card: int) -> str:
        """`Goblin 7`, for a message."""
        return f"{self.power[card].name} {self.rank[card]}"

    def factions_among(self, cards: list[int]) -> list[int]:
        return sorted({self.faction[card] for card in cards})
