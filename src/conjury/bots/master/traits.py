"""A game's options and cards as a set of words, by which a model says what it was trained on."""

import json
from collections.abc import Collection
from contextlib import suppress
from functools import cache
from hashlib import sha256

from conjury.engine import ConjuryError, Game
from conjury.engine.catalog import find_box
from conjury.engine.wording import listed

_CARDS = "cards"
_SHIPPED = "shipped"


def traits_of(game: Game, is_shipped: bool = False) -> list[str]:
    """Such as `players=2`, with one for each item of a list, and one for the cards.

    A caller that knows the cards to be the shipped ones spares a second load by saying so.
    """
    options = {**game.options, _CARDS: _SHIPPED if is_shipped else _cards_of(game)}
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
    box = find_box(game.name)
    columns = box.card_format.columns if box.card_format else ()
    cosmetic = {column.name for column in columns if column.is_cosmetic}

    def as_played(of: Game) -> list[dict[str, str]]:
        return [{key: row[key] for key in row if key not in cosmetic} for row in of.card_rows]

    rows = as_played(game)
    with suppress(ConjuryError):  # only other cards can be played with these options
        if rows == as_played(box.open(game.options)):
            return _SHIPPED
    return sha256(json.dumps(rows, sort_keys=True).encode()).hexdigest()[:16]


@cache
def _default_edition(name: str) -> str:
    box = find_box(name)
    assert box.edition is not None
    usual = box.shipped_cards()
    return next((each for each in box.edition.choices if box.shipped_cards(each) == usual), "")
