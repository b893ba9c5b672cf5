"""The cards of one deck, as tables indexed by a card's number."""

from __future__ import annotations

from typing import Final

from mypy_extensions import mypyc_attr

from conjury.games.claim.rules.model import FOLLOWS, NONE
from conjury.games.claim.rules.power import Faction

FACE_DOWN: Final = "hidden"  # what shows of a card that is led face down


@mypyc_attr(serializable=True)
class Cards:
    """Cards that are alike share a number. Numbers rise by faction, then by rank.

    A veil is what shows of a card whose rank is hidden, such as "odd". It has a number of its own,
    with the middle rank of those that it may hide, and stands in for the card until that is turned
    up. So `dealt` has veils where `deck` has the cards. `side_piles` are by faction.

    From `count` on, the numbers are tokens: things that lie in a score pile as a faction's card.
    """

    def __init__(
        self,
        factions: list[Faction],
        ranks: list[list[int]],
        tokens: dict[str, int],
        tiles: dict[str, list[int]],
    ) -> None:
        self.factions = factions
        self.ids: list[str] = []
        self.faction: list[int] = []
        self.rank: list[int] = []
        self.is_veil: list[bool] = []
        self.first: list[int] = []  # by faction, with one more entry to end the last
        self.deck: list[int] = []
        self.side_piles: list[list[int]] = []
        self.veil_of: dict[int, int] = {}  # for the cards that are dealt veiled
        self.back: list[int] = []  # by faction: the veil of one that is led face down, or `NONE`
        for faction in factions:
            self.first.append(len(self.ids))
            self._add_faction(faction, ranks[faction.number], tiles.get(faction.side_pile, []))
        self.count = len(self.ids)
        self.first.append(self.count)
        self.dealt = [self.veil_of.get(card, card) for card in self.deck]
        self.has_veils = True in self.is_veil
        self.power = [factions[number].power for number in self.faction]
        # By faction: the one that must follow its lead. Two that call for each other change places.
        self.calls = [
            self.number_of(each.partner if each.power.calls_for_partner() else each.id)
            for each in factions
        ]
        # By the faction to follow, then by card. Compiled, bytes are quicker to index than a list.
        self.standing = [self._standings(faction) for faction in range(len(factions))]
        self._first_token: dict[str, int] = {}
        for token, rank in tokens.items():
            self._first_token[token] = len(self.ids)
            for faction in factions:
                self._add(f"{token}:{faction.id}", faction, rank, False)
        self.faction_bytes = bytes(self.faction)
        self.called_by_card = bytes([self.calls[faction] for faction in self.faction])

    def _add_faction(self, faction: Faction, ranks: list[int], side_pile: list[int]) -> None:
        power, ranks = faction.power, sorted(ranks)
        hidden: dict[str, list[int]] = {FACE_DOWN: ranks} if power.is_led_face_down() else {}
        for rank in ranks:
            if word := power.shows(rank):
                hidden.setdefault(word, []).append(rank)
        faces = [(rank, 0, f"{faction.id}-{rank}") for rank in set(ranks)]
        faces += [(rank, 1, f"{faction.side_pile}-{rank}") for rank in set(side_pile)]
        faces += [(own[len(own) // 2], 2, f"{faction.id}-{word}") for word, own in hidden.items()]
        number: dict[str, int] = {}
        for rank, sort, name in sorted(faces):
            number[name] = len(self.ids)
            self._add(name, faction, rank, sort == 2)
        for rank in ranks:
            card = number[f"{faction.id}-{rank}"]
            self.deck.append(card)
            if word := power.shows(rank):
                self.veil_of[card] = number[f"{faction.id}-{word}"]
        self.side_piles.append([number[f"{faction.side_pile}-{r}"] for r in sorted(side_pile)])
        self.back.append(number.get(f"{faction.id}-{FACE_DOWN}", NONE))

    def _add(self, card_id: str, faction: Faction, rank: int, is_veil: bool) -> None:
        self.ids.append(card_id)
        self.faction.append(faction.number)
        self.rank.append(rank)
        self.is_veil.append(is_veil)

    def _standings(self, followed: int) -> bytes:
        led = self.factions[self.calls[followed]]
        return bytes(
            [FOLLOWS if own.faction == followed else own.standing(led) for own in self.power]
        )

    def number_of(self, faction_id: str) -> int:
        """`NONE` for a faction that is not in the deck."""
        return next((each.number for each in self.factions if each.id == faction_id), NONE)

    def token(self, token: str, faction: int) -> int:
        return self._first_token[token] + faction

    def names(self, cards: list[int]) -> list[str]:
        return [self.ids[card] for card in cards]

    def title(self, card: int) -> str:
        faction = self.factions[self.faction[card]]
        kind, _, face = self.ids[card].rpartition("-")
        name = faction.name if kind == faction.id else kind.replace("-", " ").title()
        return f"{name} ({face})" if self.is_veil[card] else f"{name} {face}"

    def factions_among(self, cards: list[int]) -> list[int]:
        return sorted({self.faction[card] for card in cards})

    def of_faction(self, pile: list[int], faction: int) -> list[int]:
        """The pile's cards of that faction, without its tokens."""
        return [card for card in pile if self.faction[card] == faction and card < self.count]
