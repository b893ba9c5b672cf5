"""The names and looks of cards and factions, as people see them."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import NamedTuple, TypeVar

from conjury.engine import Json
from conjury.engine.player_names import PlayerNames
from conjury.engine.wording import listed
from conjury.games.claim.powers.ranks import LosersTakeTokens
from conjury.games.claim.rules.cards import FACE_DOWN
from conjury.games.claim.rules.power import Faction, Power
from conjury.games.claim.rules.ranking import BY_POWER_OF

_P = TypeVar("_P", bound=Power)

# The letters that the foot of a card has room for, on a desktop and on a phone.
_LONGEST_NAME = 12
_LONGEST_SHORT_NAME = 6


class RankedFace(NamedTuple):
    """A card, or a token that lies in a score pile as one.

    A card that `is_veiled` has for its `rank` only what shows of it, such as `odd` or `?`.
    """

    faction: str
    rank: str
    title: str
    tip: str
    name: str = ""
    short_name: str = ""
    is_veiled: bool = False


class FaceBook:
    """These factions' cards. `tokens` has the text of each token, and `colours` is by faction."""

    def __init__(
        self, factions: Sequence[Faction], tokens: Mapping[str, str], colours: Mapping[str, str]
    ) -> None:
        self.factions = {kind.id: kind for kind in factions}
        self.colours = colours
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
        is_veiled = not rank.isdecimal()
        shown = "face down" if rank == FACE_DOWN else rank
        title = f"{name} ({shown})" if is_veiled else f"{name} {rank}"
        word = self._telling_word(name)
        return RankedFace(
            faction,
            "?" if rank == FACE_DOWN else rank,
            title,
            f"{title}. {self.factions[faction].text}",
            name if len(name) <= _LONGEST_NAME else _clipped(word, _LONGEST_NAME),
            name if len(name) <= _LONGEST_SHORT_NAME else _clipped(word, _LONGEST_SHORT_NAME),
            is_veiled,
        )

    def _telling_word(self, name: str) -> str:
        """The first that is in no other faction's name, as the halves of a pair may share one."""
        others = [kind.name.split() for kind in self.factions.values() if kind.name != name]
        words = name.split()
        return next((word for word in words if not any(word in o for o in others)), words[-1])

    def title(self, card: str) -> str:
        return self.of(card).title

    def titles(self, cards: Iterable[str]) -> str:
        return listed(map(self.title, cards))

    def plural(self, faction: str) -> str:
        return self.factions[faction].plural

    def power(self, faction: str, shape: type[_P]) -> _P | None:
        """The part of a faction's power that has this shape, if it has one."""
        parts = self.factions[faction].power.parts()
        return next((part for part in parts if isinstance(part, shape)), None)

    def source(self, change: Json) -> str:
        """The name of what makes a rank change, be it a faction or a thing that was used."""
        source: str = change["source"]
        if source.startswith(BY_POWER_OF):
            faction = self.factions[source.removeprefix(BY_POWER_OF)]
            tokens = self.power(faction.id, LosersTakeTokens)
            is_by_tokens = tokens is not None and len(faction.power.parts()) == 1
            return tokens.thing.capitalize() if tokens and is_by_tokens else faction.name
        return source.capitalize()

    def change_words(self, change: Json) -> str:
        """`+ 3`, and its source."""
        amount = signed(change["amount"])
        return f"{amount[0]} {amount[1:]} {self.source(change)}"

    def sum_terms(self, changes: Iterable[Json]) -> list[str]:
        """The words of each change. Those from one source are added up."""
        amounts: dict[str, int] = {}
        for change in changes:
            amounts[change["source"]] = amounts.get(change["source"], 0) + change["amount"]
        return [self.change_words({"source": s, "amount": n}) for s, n in amounts.items()]

    def play_words(self, play: Json) -> str:
        """A title and its sum, as in `(7 + 2 = 9)`, with the source of each change."""
        words = self.title(play["card"])
        if play["guise"]:
            words += f", counting as {self.factions[play['guise']].name}"
        if changes := " ".join(self.sum_terms(play["changes"])):
            if play["rank"] is None:
                return f"{words}, {changes}"
            words += f" ({self.of(play['card']).rank} {changes} = {number(play['rank'])})"
        return words

    def ranks_of(self, pile: Iterable[str], faction: str) -> list[str]:
        """What a score pile has of a faction, highest first, with any tokens last."""
        cards = [card for card in pile if self.of(card).faction == faction]
        ranks = sorted((int(self.of(card).rank) for card in cards if ":" not in card), reverse=True)
        tokens = [card.split(":")[0].capitalize() for card in cards if ":" in card]
        return [*map(str, ranks), *tokens]


def _clipped(word: str, most: int) -> str:
    return word if len(word) <= most else f"{word[: most - 1]}."


def signed(amount: int) -> str:
    return f"{'−' if amount < 0 else '+'}{abs(amount)}"


def number(value: int) -> str:
    return str(value).replace("-", "−")


def members(view: Json, side: int) -> list[int]:
    return [seat for seat, player in enumerate(view["seats"]) if player["side"] == side]


def side_name(view: Json, side: int, cast: PlayerNames, opening: bool = True) -> str:
    return cast.several(members(view, side), opening)


def votes_of(view: Json, side: int) -> int:
    return sum(voted == side for voted in view["votes"].values())
