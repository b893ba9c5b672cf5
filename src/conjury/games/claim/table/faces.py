"""The names of cards, factions and artifacts, as people read them."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

from conjury.engine import Json
from conjury.engine.player_names import PlayerNames
from conjury.engine.wording import listed
from conjury.games.claim.core.artifacts.catalog import ARTIFACTS
from conjury.games.claim.core.factions import FACTIONS

FACTION = {kind.id: kind for kind in FACTIONS}
ARTIFACT = {kind.id: kind for kind in ARTIFACTS}


@dataclass(frozen=True)
class Face:
    """A card, or an artifact that lies in a score pile as one."""

    faction: str
    rank: str
    title: str
    tip: str


@cache
def face_of(card: str) -> Face:
    if ":" in card:
        artifact, faction = card.split(":")
        title = f"{short_name(artifact)} ({FACTION[faction].name})"
        return Face(faction, short_name(artifact)[0], title, f"{title}. {ARTIFACT[artifact].text}")
    faction, rank = card.rsplit("-", 1)
    title = f"{FACTION[faction].name} {rank}"
    return Face(faction, rank, title, f"{title}. {FACTION[faction].text}")


def title(card: str) -> str:
    return face_of(card).title


def titles(cards: list[str]) -> str:
    return listed(map(title, cards))


def short_name(source: str) -> str:
    """`Axe` for the Axe of the Clouds, and `Bear` for a Bear."""
    return "Fool's Crystal" if source == "fools-crystal" else source.capitalize()


def artifact_tip(artifact: str) -> str:
    kind = ARTIFACT[artifact]
    return f"{kind.name}. {kind.text} Use it {kind.timing}."


def signed(amount: int) -> str:
    return f"{'−' if amount < 0 else '+'}{abs(amount)}"


def number(value: int) -> str:
    return str(value).replace("-", "−")


def change_words(change: Json) -> str:
    """`+ 3 Bear`."""
    amount = signed(change["amount"])
    return f"{amount[0]} {amount[1:]} {short_name(change['source'])}"


def rank_sum(play: Json) -> str:
    """`7 + 3 Bear + 2 Boots = 12`, or nothing for a card at its printed rank."""
    if not play["changes"]:
        return ""
    changes = " ".join(map(change_words, play["changes"]))
    return f"{face_of(play['card']).rank} {changes} = {number(play['rank'])}"


def members(view: Json, side: int) -> list[int]:
    return [seat for seat, player in enumerate(view["seats"]) if player["side"] == side]


def side_name(view: Json, side: int, cast: PlayerNames, opening: bool = True) -> str:
    return cast.several(members(view, side), opening)


def votes_of(view: Json, side: int) -> int:
    return sum(voted == side for voted in view["votes"].values())


def ranks_in(view: Json, side: int, faction: str) -> list[str]:
    """What a side has scored of a faction, highest first, with any artifacts last."""
    return ranks_of(view["score_piles"][side], faction)


def ranks_of(pile: Iterable[str], faction: str) -> list[str]:
    cards = [card for card in pile if face_of(card).faction == faction]
    ranks = sorted((int(face_of(card).rank) for card in cards if ":" not in card), reverse=True)
    return [*map(str, ranks), *(short_name(card.split(":")[0]) for card in cards if ":" in card)]
