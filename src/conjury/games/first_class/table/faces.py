"""Card faces, made from the card data: glyphs to draw, and the same thing in plain words."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby

from conjury.engine.wording import counted, listed
from conjury.games.first_class.core.board import LADDER
from conjury.games.first_class.core.cards import SYMBOLS, Card
from conjury.games.first_class.core.modules.magician import PENALTY
from conjury.games.first_class.notation import read_condition

_TITLES = {
    "car": "Cars",
    "endcard": "Game end",
    "end": "Game end",
    "mail": "Mail car",
    "tile": "Engine tile",
    "start": "Start",
}
_BARE_WORDS = {
    "endcard": "a game-end card from the offer",
    "celebrity": "a celebrity, who doubles a car",
    "postcard": "a postcard, which doubles a bonus city",
}
_BARE_NAMES = {
    "endcard": "card with a free pick from the offer",
    "celebrity": "celebrity",
    "postcard": "postcard",
}
_KIND_NOUNS = {
    "coins": "coin card",
    "endcard": "free-pick card",
    "contract": "contract",
    "postcard": "postcard",
    "magician": "Magician",
}
_LONGEST_NAME = 40
_MAGICIAN = (
    "Another player hides a Goody in one hand and a Baddy in the other, and you pick. "
    "In round 6, or with no Baddy left in the pile, you get the Goodies for certain."
)


@dataclass(frozen=True)
class Glyph:
    """One effect as a picture. An upgrade of a named value has `ladder`: before and after.

    The icon `per` holds the effect that it gives for `each` card of a `kind`.
    """

    icon: str
    number: int = 0
    ladder: tuple[int, ...] = ()
    each: str = ""
    kind: str = ""


@dataclass(frozen=True)
class Stop:
    """A city as a route card shows it."""

    points: int
    bonus: str | None


@dataclass(frozen=True)
class Face:
    """`name` fits inside a sentence, after "a" or "the". `text` explains the card in full.

    `title` is the card's own name if it has one, and otherwise its `kind_title`.
    """

    kind: str
    title: str
    name: str
    text: str
    effects: str
    stops: tuple[Stop, ...]
    condition: tuple[str, ...]
    symbol: str
    value: int
    kind_title: str = ""


@lru_cache(maxsize=2048)
def glyphs(effects: str) -> tuple[Glyph, ...]:
    drawn: list[Glyph] = []
    for clause in filter(None, effects.split("; ")):
        each, _, kind = clause.partition(" per ")
        if kind:
            drawn.append(Glyph("per", each=each, kind=kind))
            continue
        for place, option in enumerate(clause.split(" or ")):
            if place > 0:
                drawn.append(Glyph("or"))
            drawn.append(_glyph(option))
    return tuple(drawn)


def _glyph(effect: str) -> Glyph:
    word, _, rest = effect.partition(" ")
    if word == "upgrade" and rest != "any":
        return Glyph(word, ladder=_ends(rest))
    number = rest.partition(" ")[0]
    return Glyph(word, int(number) if number.isdigit() else 0)


@lru_cache(maxsize=2048)
def in_words(effects: str) -> str:
    """`2 new cars and an upgrade from 0 to 1`."""
    phrases = []
    for on_ladder, run in groupby(filter(None, effects.split("; ")), _is_named_upgrade):
        clauses = list(run)
        if on_ladder and len(set(clauses)) > 1:
            phrases.append(
                f"upgrades from {listed(_rung(c.removeprefix('upgrade ')) for c in clauses)}"
            )
            continue
        for clause, same in groupby(clauses):
            times = len(list(same))
            if on_ladder or clause == "upgrade any":
                phrases.append(_upgrades(clause.removeprefix("upgrade "), times))
            else:
                phrases += [_clause_words(clause)] if times == 1 else _repeated(clause, times)
    return listed(phrases) or "nothing"


def _is_named_upgrade(clause: str) -> bool:
    return re.fullmatch(r"upgrade \d+( to \d+)?", clause) is not None


def _clause_words(clause: str) -> str:
    each, _, kind = clause.partition(" per ")
    words = " or ".join(map(_effect_words, each.split(" or ")))
    return f"{words} for each {kind_words(kind, 1)} in the pile" if kind else words


def _repeated(clause: str, times: int) -> list[str]:
    words = _clause_words(clause)
    return [words] * 2 if times == 2 else [f"{times} times {words}"]


def kind_words(kind: str, cards: int) -> str:
    """`car card`, `contracts`: what `per` counts, to follow a number."""
    return _KIND_NOUNS.get(kind, f"{kind} card") + "s" * (cards != 1)


def _ends(values: str) -> tuple[int, int]:
    """A car's value before and after, from `0` or `0 to 4`."""
    before, _, after = values.partition(" to ")
    return int(before), int(after) if after else LADDER[LADDER.index(int(before)) + 1]


def _rung(values: str) -> str:
    return "{} to {}".format(*_ends(values))


def upgraded_to(value: int, parts: Iterable[str]) -> int:
    """What a car of this value would become, in an action that has these parts left."""
    named = [option for part in parts for option in part.split(" or ") if _is_named_upgrade(option)]
    ends = [_ends(str(value)), *(_ends(option.removeprefix("upgrade ")) for option in named)]
    return max(after for before, after in ends if before == value)


def _upgrades(value: str, times: int) -> str:
    some = "an upgrade" if times == 1 else f"{times} upgrades"
    return f"{some} of any car" if value == "any" else f"{some} from {_rung(value)}"


def _effect_words(effect: str) -> str:
    word, _, rest = effect.partition(" ")
    if word == "upgrade":
        return _upgrades(rest, 1)
    if not rest:
        return _BARE_WORDS.get(word, f"a {word}")
    number, _, train = rest.partition(" ")
    if train:
        return f"{counted(int(number), 'step')} for the {train} conductor"
    if word == "conductors":
        return f"{counted(int(number), 'step')} for each conductor"
    nouns = {"car": "new car", "coins": "coin", "points": "point"}
    return counted(int(number), nouns.get(word, f"{word} step"))


def gathered(parts: list[str]) -> str:
    """The single parts that an action has left, as effects: `car 1`, `car 1` give `car 2`."""
    upper, lower = parts.count("conductor upper"), parts.count("conductor lower")
    both = min(upper, lower)
    effects = [f"conductors {both}"] if both else []
    if upper != lower:
        effects.append(f"conductor {abs(upper - lower)} {'upper' if upper > lower else 'lower'}")
    for part in dict.fromkeys(parts):
        if part in ("car 1", "conductor 1", "locomotive 1"):
            effects.append(f"{part.split()[0]} {parts.count(part)}")
        elif part not in ("conductor upper", "conductor lower"):
            effects += [part] * parts.count(part)
    return "; ".join(effects)


def city_words(points: int, bonus: str | None) -> str:
    if bonus is None:
        return f"{counted(points, 'point')} on arrival"
    return f"{in_words(bonus)} in every scoring"


def face_of(card: Card) -> Face:
    stops = tuple(Stop(c.points, c.bonus.notation if c.bonus else None) for c in card.cities)
    symbol = SYMBOLS[card.symbol] if card.symbol >= 0 else ""
    name, text = _describe(card, stops, symbol)
    title = kind_title = _TITLES.get(card.kind, card.kind.capitalize())
    if card.name:
        title = card.name if len(card.name) <= _LONGEST_NAME else f"{card.name[:_LONGEST_NAME]}…"
        name, text = f"{name} (“{title}”)", f"“{title}”. {text}"
    condition = tuple(card.condition.split())
    return Face(
        card.kind,
        title,
        name,
        text,
        card.effects.notation,
        stops,
        condition,
        symbol,
        card.value,
        kind_title,
    )


def _describe(card: Card, stops: tuple[Stop, ...], symbol: str) -> tuple[str, str]:
    gives = in_words(card.effects.notation)
    bonus = f" Bonus: {gives}." if card.effects.notation else ""
    if stops:
        cities = ", then ".join(city_words(stop.points, stop.bonus) for stop in stops)
        size = counted(len(stops), "city", "cities")
        return f"route card with {size}", f"Route: adds {size} to your route, paying {cities}."
    if card.condition:
        needs = read_condition(card.condition)[1].words()
        return f"contract for {needs}", f"Contract: once you have {needs}, fulfil it for {gives}."
    match card.kind:
        case "magician":
            return "Magician", f"Magician: {_MAGICIAN}"
        case "goody":
            return f"Goody with {gives}", f"Goody: {gives}."
        case "baddy":
            return f"Baddy against {symbol} cards", (
                f"Baddy: its taker gets {gives}. Everyone else loses one part of their next "
                f"{symbol} card, or pays {PENALTY} points at the end."
            )
        case "end":
            worth = f"{counted(card.value, 'point')} for each {symbol} card"
            return f"game-end card worth {worth}", f"Game-end card: {worth} in your pile.{bonus}"
        case "mail":
            return f"mail car with {gives}", f"Mail car: it follows a train's fifth car.{bonus}"
        case "tile":
            worth = counted(card.value, "point")
            return f"engine tile worth {card.value}", (
                f"Engine tile: it closes a train, and scores {worth} once the conductor is on it."
                f"{bonus}"
            )
    name = _BARE_NAMES.get(card.effects.notation, f"card with {gives}")
    return name, f"{_TITLES.get(card.kind, card.kind.capitalize())}: {gives}."
