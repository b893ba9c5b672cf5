"""The little languages of the card file: effects, cities and conditions."""

import re
from collections.abc import Mapping, Sequence

from conjury.cardfiles import Term, folded, whole
from conjury.cardfiles.notation import (
    LikelySlip,
    Phrase,
    Vocabulary,
    amount,
    but_not,
    read_each,
    split_effects,
)
from conjury.engine.wording import advice, closest, listed, quoted
from conjury.games.first_class.rules import parts
from conjury.games.first_class.rules.board import LADDER, TOP_LEVEL
from conjury.games.first_class.rules.cards import City, Condition, Effects, Per, Tally
from conjury.games.first_class.rules.parts import ANY, Part
from conjury.games.first_class.rules.tallies import BonusCitiesReached, CardsInPile, TilesHeld

MAX_EFFECTS = 30
MAX_STEPS = 50
MAX_STEPS_PER = 10  # since a pile can multiply it by 18
MAX_AMOUNT = 999
MAX_CITIES = 20
_FOR_EACH = re.compile(r" (?:(?:for )?(?:each|every)|for|/) ((?:bonus )?\w+)(?: cards?)?$")


def _effect_terms(most_steps: int) -> list[Term]:
    def steps(word: str, meaning: str, example: int, *each: Part) -> Phrase[Effects]:
        def build(times: int) -> Effects:
            return Effects([*each] * times, 0, 0, f"{word} {times}")

        return Phrase(f"{word} N", meaning, f"{word} {example}", build, most_steps)

    both = parts.ConductorStep(0), parts.ConductorStep(1)
    return [
        steps("car", "N new cars, worth 0.", 2, parts.NewCar()),
        Phrase("upgrade V", "Raise a car worth V by one step.", "upgrade 0", _upgrade),
        Term("upgrade V to W", "Raise a car worth V straight to W.", "upgrade 0 to 4"),
        Term("upgrade any", "Raise any car by one step.", "upgrade any"),
        steps("conductor", "N steps, shared between your conductors.", 3, parts.ConductorStep(ANY)),
        steps("conductors", "N steps for each conductor.", 2, *both),
        steps("locomotive", "Moves your locomotive on by N cities.", 2, parts.LocomotiveStep()),
        one_word(parts.EndCard(), "Pick one of the face-up game-end cards."),
        Phrase("coins N", "N coins, paid at once.", "coins 3", _coins, MAX_AMOUNT, 0),
        Phrase("points N", "N points, paid at once.", "points 5", _points, MAX_AMOUNT, 0),
    ]


def one_word(part: Part, meaning: str) -> Phrase[Effects]:
    """An effect that is written as its one part is."""
    word = part.notation()
    return Phrase(word, meaning, word, lambda: Effects([part], 0, 0, word))


def _coins(coins: int) -> Effects:
    return Effects([], coins, 0, f"coins {coins}")


def _points(points: int) -> Effects:
    return Effects([], 0, points, f"points {points}")


def _upgrade(text: str) -> Effects:
    before, to, after = (piece.strip() for piece in f"{text} ".partition(" to "))
    if before == "any" and to:
        raise ValueError(
            '"upgrade any" is one step. For more, write both values: "upgrade 0 to 4".'
        )
    if before != "any" and whole(before) not in LADDER[:TOP_LEVEL]:
        values = listed([*map(str, LADDER[:TOP_LEVEL]), "any"], "or")
        raise LikelySlip(f'"upgrade" needs the car\'s value before: {values}{but_not(before)}.')
    level = ANY if before == "any" else read_level(before)
    if to and whole(after) not in LADDER[level + 1 :]:
        values = listed(map(str, LADDER[level + 1 :]), "or")
        raise ValueError(f"a car worth {LADDER[level]} can go up to {values}{but_not(after)}.")
    part = parts.Upgrade(level, read_level(after) - level if to else 1)
    return Effects([part], 0, 0, part.notation())


def read_level(text: str) -> int:
    value = whole(text)
    if value is None or value not in LADDER:
        raise ValueError(f"a car is worth {listed(map(str, LADDER), 'or')}{but_not(text)}.")
    return LADDER.index(value)


_TERMS, _TERMS_BEFORE_PER = _effect_terms(MAX_STEPS), _effect_terms(MAX_STEPS_PER)
EFFECT_TERMS = (
    *_TERMS,
    Term("A or B", "Either one. Neither may be coins or points.", "car 1 or upgrade 0"),
    Term(
        "EFFECT per KIND",
        "EFFECT once for each card of that kind in your pile.",
        "points 2 per conductor",
    ),
)


def per_phrase(tally: Tally, counted: str, example: str) -> Phrase[Tally]:
    """A word for `per`. `counted` follows "for each", and `example` is an effect."""
    notation, meaning = f"EFFECT per {tally.word}", f"EFFECT once for each {counted}."
    return Phrase(notation, meaning, f"{example} per {tally.word}", lambda: tally)


TALLIES = (
    per_phrase(BonusCitiesReached("bonus city"), "bonus city that you have reached", "points 2"),
    per_phrase(TilesHeld("tile"), "engine tile in your trains", "endcard"),
)


def read_effects(text: str, added: Sequence[Term], tallies: Mapping[str, Tally]) -> Effects:
    """`added` are the modules' effects, and `tallies` whatever may follow `per`."""
    read = read_each(split_effects(text, MAX_EFFECTS), lambda text: _clause(text, added, tallies))
    effects = Effects(
        [part for clause in read for part in clause.parts],
        sum(clause.coins for clause in read),
        sum(clause.points for clause in read),
        "; ".join(clause.notation for clause in read),
    )
    effects.per = tuple(per for clause in read for per in clause.per)
    effects.leaps = sum(clause.leaps for clause in read)
    return effects


def _clause(text: str, added: Sequence[Term], tallies: Mapping[str, Tally]) -> Effects:
    before, per, kind = (piece.strip() for piece in f" {text} ".partition(" per "))
    if not per:
        meant = _FOR_EACH.sub(r" per \1", text)
        if meant != text:
            raise ValueError(f"{quoted(text)} is not an effect. Did you mean {quoted(meant)}?")
        return _choice(text, [*_TERMS, *added])
    if not before or not kind or {"per", "or"} & set(kind.split()):
        raise ValueError(
            '"per" comes once, between an effect and what is counted, as in "coins 1 per car". '
            'After "A or B" it counts for both.'
        )
    each = _choice(before, [*_TERMS_BEFORE_PER, *added])
    if kind not in tallies:
        match = _tally_meant(kind, tallies)
        hint = f'Did you mean "{each.notation} per {match}"?' if match else advice(kind, tallies)
        raise ValueError(f'{quoted(kind)} is not something that "per" counts. {hint}')
    effects = Effects([], 0, 0, f"{each.notation} per {kind}")
    effects.per = (Per(each, tallies[kind]),)
    return effects


def _tally_meant(text: str, tallies: Mapping[str, Tally]) -> str | None:
    by_word = {word: name for name in tallies for word in name.split()}
    found = [closest(word, by_word) for word in text.split()]
    # In "fulfilled contract" or "locomotive tile", the kind of card is not what is meant.
    found.sort(key=lambda word: not word or isinstance(tallies[by_word[word]], CardsInPile))
    return by_word[found[0]] if found[0] else None


def _choice(text: str, terms: Sequence[Term]) -> Effects:
    """One effect, or several with `or` between them."""
    sides = f" {text} ".split(" or ")
    if not all(map(str.strip, sides)):
        raise ValueError('"or" needs an effect on each side, as in "car 1 or upgrade 0".')
    options = read_each(sides, Vocabulary[Effects]("an effect", terms).read)
    effects = options[0]
    if len(options) > 1:
        if paid := [option.notation.split()[0] for option in options if not option.parts]:
            raise ValueError(
                f'"{paid[0]}" is paid without a move, so it cannot be one side of "or". '
                'Give it a place of its own, after a ";".'
            )
        written = " or ".join(option.notation for option in options)
        either = parts.Either([option.parts for option in options], written)
        effects = Effects([either], 0, 0, written)
    if effects.parts:
        effects.leaps = max(parts.longest_leap(effects.parts, at) for at in range(TOP_LEVEL)) - 1
    return effects


def read_cities(text: str, added: Sequence[Term], tallies: Mapping[str, Tally]) -> list[City]:
    def bonus(text: str) -> City:
        effects = read_effects(text, added, tallies)
        if not effects.notation:
            raise ValueError('"bonus" needs effects after it, as in "bonus coins 2".')
        return City(0, effects, f"bonus {effects.notation}")

    def both(points: str, effects: str) -> City:
        number, gift = amount("points", points, MAX_AMOUNT), bonus(effects)
        return City(number, gift.bonus, f"points {number} and {gift.notation}")

    def city(text: str) -> City:
        if found := re.fullmatch(r"points ?(\S*) and bonus\b(.*)", text):
            return both(found[1], found[2])
        if re.match(r"(?:points|none).*[;,] ?(?:bonus|points|none)\b", text):
            raise ValueError(
                'cities are split by "|", as in "points 3 | bonus coins 2". '
                'One city that pays both is "points 3 and bonus coins 2".'
            )
        if meant := _city_meant(text, effect_words):
            raise ValueError(f"{quoted(text)} is not a city. Did you mean {quoted(meant)}?")
        return cities.read(text)

    effect_words = Vocabulary[Effects]("an effect", [*_TERMS, *added]).first_words
    forms = [
        Phrase("points N", "", "points 3", _paying_once, MAX_AMOUNT, 0),
        Phrase("bonus …", "", "bonus coins 2", bonus),
        Phrase("none", "", "none", lambda: City(0, None, "none")),
    ]
    cities = Vocabulary[City]("a city", forms, dict.fromkeys(["nothing", "empty", "blank"], "none"))
    stops = [" ".join(stop.split()) for stop in folded(text).split("|")]
    if not all(stops) or len(stops) > MAX_CITIES:
        raise ValueError(
            f'a route needs 1 to {MAX_CITIES} cities, split by "|", as in '
            '"points 3 | bonus coins 2".'
        )
    return read_each(stops, city)


def _paying_once(points: int) -> City:
    return City(points, None, f"points {points}")


def _city_meant(text: str, effect_words: Sequence[str]) -> str:
    """The right way to write a city that lacks "bonus" or "and", or has its halves swapped."""
    if found := re.fullmatch(r"(bonus .+) and (points \d+)", text):
        return f"{found[2]} and {found[1]}"
    if found := re.fullmatch(r"(points \d+) (?:(?:and|[+&]) (?:bonus )?|bonus )(.+)", text):
        return f"{found[1]} and bonus {found[2]}"
    word = text.split()[0]
    lacks_bonus = word in effect_words and (word != "points" or " per " in text)
    return f"bonus {text}" if lacks_bonus else ""


def write_cities(cities: list[City]) -> str:
    return " | ".join(city.notation for city in cities)


def read_condition(text: str, terms: Sequence[Term]) -> Condition:
    """All `terms` come from modules."""
    if not text.strip():
        raise ValueError(f'this card needs a condition, such as "{terms[0].example}".')
    return Vocabulary[Condition]("a condition", terms).read(text)
