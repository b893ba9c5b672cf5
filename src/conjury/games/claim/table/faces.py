"""The names of cards and factions, as people read them."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from conjury.engine import Json
from conjury.engine.player_names import PlayerNames
from conjury.engine.wording import listed
from conjury.games.claim.rules.power import Faction
from conjury.games.claim.rules.ranking import BY_POWER_OF


class RankedFace(NamedTuple):
    """A card, or a token that lies in a score pile as one."""

    faction: str
    rank: str
    title: str
    tip: str


class FaceBook:
    """Every faction's cards. `tokens` has the text of each token."""

    def __init__(self, factions: Sequence[Faction], tokens: Mapping[str, str]) -> None:
        self.factions = {kind.id: kind for kind in factions}
        self._side_piles = {kind.side_pile: kind.id for kind in factions if kind.side_pile}
        self._tokens = tokens
        self.of = cache(self._face)

    def _face(self, card: str) -> RankedFace:
        if ":" in card:
            token, faction = card.split(":")
            title = f"{token.capitalize()} ({self.factions[faction].name})"
            return RankedFace(faction, title[0], title, f"{title}. {self._tokens[token]}")
        kind, rank = card.rsplit("-", 1)
        faction = self._side_piles.get(kind, kind)
        name = self.factions[kind].name if kind == faction else kind.replace("-", " ").title()
        title = f"{name} {rank}" if rank.isdecimal() else f"{name} ({rank})"
        return RankedFace(faction, rank, title, f"{title}. {self.factions[faction].text}")

    def title(self, card: str) -> str:
        return self.of(card).title

    def titles(self, cards: Iterable[str]) -> str:
        return listed(map(self.title, cards))

    def plural(self, faction: str) -> str:
        return self.factions[faction].plural

    def play_words(self, play: Json) -> str:
        """A title and its sum, as in `(7 + 2 = 9)`, with the source of each change."""
        words = self.title(play["card"])
        if play["guise"]:
            words += f", counting as {self.factions[play['guise']].name}"
        if changes := " ".join(map(change_words, play["changes"])):
            total = "" if play["rank"] is None else f" = {number(play['rank'])}"
            words += f" ({self.of(play['card']).rank} {changes}{total})"
        return words

    def ranks_of(self, pile: Iterable[str], faction: str) -> list[str]:
        """What a score pile has of a faction, highest first, with any tokens last."""
        cards = [card for card in pile if self.of(card).faction == faction]
        ranks = sorted((int(self.of(card).rank) for card in cards if ":" not in card), reverse=True)
        tokens = [card.split(":")[0].capitalize() for card in cards if ":" in card]
        return [*map(str, ranks), *tokens]

    def is_won_on_rank(self, faction: str, counts: Sequence[int], ahead: int) -> bool:
        return counts.count(counts[ahead]) > 1 and not self.factions[faction].power.has("bid")


def signed(amount: int) -> str:
    return f"{'−' if amount < 0 else '+'}{abs(amount)}"


def number(value: int) -> str:
    return str(value).replace("-", "−")


def change_words(change: Json) -> str:
    """`+ 3`, and its source."""
    amount = signed(change["amount"])
    source = change["source"].removeprefix(BY_POWER_OF).replace("-", " ").title()
    return f"{amount[0]} {amount[1:]} {source}"


def members(view: Json, side: int) -> list[int]:
    return [seat for seat, player in enumerate(view["seats"]) if player["side"] == side]


def side_name(view: Json, side: int, cast: PlayerNames, opening: bool = True) -> str:
    return cast.several(members(view, side), opening)


def votes_of(view: Json, side: int) -> int:
    return sum(voted == side for voted in view["votes"].values())
