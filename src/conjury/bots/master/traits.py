"""A game's options and cards as a set of words, by which a model says what it was trained on."""

import json
from collections.abc import Collection
from functools import cache
from hashlib import sha256

from conjury.engine import Game
from conjury.engine.catalog import cards_as_played, find_box, has_own_cards
from conjury.engine.wording import listed

_CARDS = "cards"
_SHIPPED = "shipped"


def traits_of(game: Game) -> list[str]:
    """Such as `players=2`, with one for each item of a list, and one for the cards."""
    options = {**game.options, _CARDS: _cards_of(game)}
    edition = find_box(game.name).edition
    if edition is not None and options.get(edition.name) is None:
        options[edition.name] = _default_edition(game.name)
    return [
        f"{name}={str(item).lower() if isinstance(item, bool) else item}"
        for name, value in options.items()
        for item in (value if isinstance(value, list) else [value])
    ]


def mismatch(traits: Collection[str], trained: Collection[str]) -> str:
    """Why a model with the `trained` traits does not fit, to follow "it". Empty if it fits."""
    missing = [trait.partition("=") for trait in traits if trait not in trained]
    if not missing:
        return ""
    if any(name == _CARDS for name, _, _ in missing):
        return "was trained on other cards"
    name, _, value = missing[0]
    known = [each.partition("=")[2] for each in trained if each.startswith(f"{name}=")]
    return f"was trained with {name} {listed(sorted(known) or ['unset'])}, not {value}"


def _cards_of(game: Game) -> str:
    if not has_own_cards(game, cards_as_played):
        return _SHIPPED
    return sha256(json.dumps(cards_as_played(game), sort_keys=True).encode()).hexdigest()[:16]


@cache
def _default_edition(name: str) -> str:
    box = find_box(name)
    assert box.edition is not None
    usual = box.shipped_cards()
    return next((each for each in box.edition.choices if box.shipped_cards(each) == usual), "")
