"""Card faces, made from the card data."""

from dataclasses import dataclass
from typing import NamedTuple

from conjury.engine.wording import counted
from conjury.games.first_class.rules.cards import SYMBOLS, FirstClassCard
from conjury.games.first_class.table.phrasebook import Phrasebook

_LONGEST_NAME = 40


class PrintedCity(NamedTuple):
    points: int
    bonus: str | None


@dataclass(frozen=True, kw_only=True)
class FirstClassFace:
    """`name` fits inside a sentence, after "a" or "the". `text` explains the card in full.

    `title` is the card's own name if it has one, and otherwise its `kind_title`. `bare_text` is
    `text` without that name.
    """

    kind: str
    kind_title: str
    title: str
    name: str
    text: str
    bare_text: str
    effects: str
    cities: tuple[PrintedCity, ...]
    condition: tuple[str, ...]
    symbol: str
    value: int
    picture: str
    sign: str
    sides: tuple[tuple[str, str], ...]  # each one's name and effects


def face_of(card: FirstClassCard, words: Phrasebook) -> FirstClassFace:
    cities = tuple(
        PrintedCity(c.points, c.bonus.notation if c.bonus else None) for c in card.cities
    )
    kind = words.kind(card.kind)
    effects = (kind.pays(card) if kind.pays else card.effects).notation
    sides = tuple((side, each.notation) for side, each in card.sides.items())
    gives = words.in_words(effects)
    if kind.side:
        gives = "; or ".join(kind.side(side, each and words.in_words(each)) for side, each in sides)
    title = kind_title = kind.title or card.kind.capitalize()
    if cities:
        paying = ", then ".join(words.city(*city) for city in cities)
        size = counted(len(cities), "city", "cities")
        name, text = (
            f"route card with {size}",
            f"Route: adds {size} to your route, paying {paying}.",
        )
    elif kind.describe:
        name, text = kind.describe(card, gives)
    else:
        alone = words.effects.get(card.effects.notation)
        name, text = alone.name if alone else f"card with {gives}", f"{kind_title}: {gives}."
    if card.name:
        title = card.name if len(card.name) <= _LONGEST_NAME else f"{card.name[:_LONGEST_NAME]}…"
    return FirstClassFace(
        kind=card.kind,
        kind_title=kind_title,
        title=title,
        name=f"{name} (“{title}”)" if card.name else name,
        text=f"“{title}”. {text}" if card.name else text,
        bare_text=text,
        effects=effects,
        cities=cities,
        condition=tuple(card.condition.notation().split()) if card.condition else (),
        symbol=SYMBOLS[card.symbol] if card.symbol >= 0 else "",
        value=card.value,
        picture=kind.picture,
        sign=card.sign,
        sides=sides,
    )
