"""The little language of the card file: effects, cities and conditions.

Each reader raises `ValueError`, whose arguments are the faults: for each, a sentence on what is
wrong and what would work.
"""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TypeVar

from conjury.cardfiles import Term, folded, whole
from conjury.engine.wording import advice, closest, listed, quoted
from conjury.games.first_class.core import parts
from conjury.games.first_class.core.board import LADDER, MOST_CARS, TILE_PLACE, TOP_LEVEL
from conjury.games.first_class.core.cards import City, Effects, Per
from conjury.games.first_class.core.modules import contracts
from conjury.games.first_class.core.parts import ANY, Part

MAX_EFFECTS = 30
MAX_STEPS = 50
MAX_STEPS_PER = 10  # since a pile can multiply it by 18
MAX_AMOUNT = 999
MAX_CITIES = 20

EFFECT_TERMS = (
    Term("car N", "N new cars, worth 0.", "car 2"),
    Term("upgrade V", "Raise a car worth V by one step.", "upgrade 0"),
    Term("upgrade V to W", "Raise a car worth V straight to W.", "upgrade 0 to 4"),
    Term("upgrade any", "Raise any car by one step.", "upgrade any"),
    Term("conductor N", "N steps, shared between your conductors.", "conductor 3"),
    Term("conductors N", "N steps for each conductor.", "conductors 2"),
    Term("locomotive N", "N steps along your route.", "locomotive 2"),
    Term("endcard", "Take a game-end card from the offer.", "endcard"),
    Term("celebrity", "A celebrity doubles a car.", "celebrity"),
    Term("postcard", "A postcard doubles a bonus city.", "postcard"),
    Term("coins N", "N coins, paid at once.", "coins 3"),
    Term("points N", "N points, paid at once.", "points 5"),
    Term("A or B", "Either one. Neither may be coins or points.", "car 1 or upgrade 0"),
    Term(
        "EFFECT per KIND",
        "EFFECT once for each card of that kind in your pile.",
        "points 2 per conductor",
    ),
)
CONDITION_TERMS = (
    Term("cars N of V", "N cars worth V or more, in both trains together.", "cars 4 of 1"),
    Term("run A B …", "Neighbouring cars in one train, worth at least A, B, …", "run 2 1 1"),
    Term("conductors N", "Both conductors at place N or beyond.", "conductors 4"),
    Term("mail N", "N mail cars in your trains.", "mail 2"),
    Term("cities N", "The locomotive at city N or beyond.", "cities 7"),
)

_T = TypeVar("_T")
_STEPS: dict[str, list[Part]] = {
    "car": [parts.NewCar()],
    "conductor": [parts.ConductorStep(ANY)],
    "conductors": [parts.ConductorStep(0), parts.ConductorStep(1)],
    "locomotive": [parts.LocomotiveStep()],
}
_PAYMENTS = ("coins", "points")
_CONDITIONS = ("cars", "run", "conductors", "mail", "cities")


def read_effects(text: str, more_words: Mapping[str, Part], kinds: Sequence[str] = ()) -> Effects:
    """`more_words` are the effects that modules add, each a word that gives one part.

    `kinds` are those that can lie in a pile, for `per` to count.
    """
    clauses = [clause.split() for clause in folded(text).split(";") if clause.strip()]
    if len(clauses) > MAX_EFFECTS:
        raise ValueError(
            f'there may be up to {MAX_EFFECTS} effects, split by ";". '
            f"Remove {len(clauses) - MAX_EFFECTS}."
        )
    bare = {"endcard": parts.EndCard(), **more_words}
    read = _each(clauses, lambda words: _clause(words, bare, kinds))
    effects = Effects(
        [part for clause in read for part in clause.parts],
        sum(clause.coins for clause in read),
        sum(clause.points for clause in read),
        "; ".join(clause.notation for clause in read),
    )
    effects.per = tuple(per for clause in read for per in clause.per)
    effects.leaps = sum(clause.leaps for clause in read)
    return effects


def _each(phrases: Iterable[list[str]], read: Callable[[list[str]], _T]) -> list[_T]:
    """Reads every phrase, so that one fault does not hide the next."""
    results, faults = [], []
    for words in phrases:
        try:
            results.append(read(words))
        except ValueError as error:
            faults += list(error.args)
    if faults:
        raise ValueError(*dict.fromkeys(faults))
    return results


def _clause(words: list[str], bare: Mapping[str, Part], kinds: Sequence[str]) -> Effects:
    if "per" not in words:
        _refuse_other_words_for_per(words)
        return _plain(words, bare, MAX_STEPS)
    before, after = words[: words.index("per")], words[words.index("per") + 1 :]
    if not before or not after or "per" in after or "or" in after:
        raise ValueError(
            '"per" comes once, between an effect and a kind of card, as in "coins 1 per car". '
            'After "A or B" it counts for both.'
        )
    each = _plain(before, bare, MAX_STEPS_PER)
    kind = " ".join(after)
    if kind not in kinds:
        match = closest(after[0], kinds)
        hint = f'Did you mean "{each.notation} per {match}"?' if match else advice(kind, kinds)
        raise ValueError(f"{quoted(kind)} is not a kind of card that lies in a pile. {hint}")
    effects = Effects([], 0, 0, f"{each.notation} per {kind}")
    effects.per = (Per(each, kind),)
    return effects


def _refuse_other_words_for_per(words: list[str]) -> None:
    text = " ".join(words)
    meant = re.sub(r" (?:for each|for every|for|each|every|/) (\w+)(?: cards?)?$", r" per \1", text)
    if meant != text:
        raise ValueError(f"{quoted(text)} is not an effect. Did you mean {quoted(meant)}?")


def _plain(words: list[str], bare: Mapping[str, Part], most_steps: int) -> Effects:
    if words[0] in _PAYMENTS and "or" not in words:
        amount = _number(words, MAX_AMOUNT, 0)
        coins, points = (amount, 0) if words[0] == "coins" else (0, amount)
        return Effects([], coins, points, f"{words[0]} {amount}")
    sides = [side.split() for side in f" {' '.join(words)} ".split(" or ")]
    options = _each(sides, lambda side: _effect(side, bare, most_steps))
    written = " or ".join(notation for notation, _ in options)
    given = [option for _, option in options]
    effects = Effects(
        given[0] if len(given) == 1 else [parts.Either(given, written)], 0, 0, written
    )
    effects.leaps = max(parts.longest_leap(effects.parts, level) for level in range(TOP_LEVEL)) - 1
    return effects


def _effect(words: list[str], bare: Mapping[str, Part], most_steps: int) -> tuple[str, list[Part]]:
    if not words:
        raise ValueError('"or" needs an effect on each side, as in "car 1 or upgrade 0".')
    word, rest = words[0], " ".join(words[1:])
    if word in _STEPS:
        times = _number(words, most_steps)
        return f"{word} {times}", _STEPS[word] * times
    if word == "upgrade":
        part = _upgrade(rest)
        return part.notation(), [part]
    if word in bare:
        if rest:
            raise ValueError(f'"{word}" takes nothing after it, not {quoted(rest)}.')
        return word, [bare[word]]
    if word in _PAYMENTS:
        raise ValueError(
            f'"{word}" is paid without a move, so it cannot be one side of "or". '
            'Give it a place of its own, after a ";".'
        )
    raise _unknown(words, "an effect", [*_STEPS, "upgrade", *_PAYMENTS, *bare])


def _upgrade(text: str) -> Part:
    before, to, after = (piece.strip() for piece in f"{text} ".partition(" to "))
    if before != "any" and whole(before) not in LADDER[:TOP_LEVEL]:
        values = listed([*map(str, LADDER[:TOP_LEVEL]), "any"], "or")
        pair = re.fullmatch(r"(?:from )?(\d+)\D+(\d+)", text)
        hint = f' Did you mean "upgrade {pair[1]} to {pair[2]}"?' if pair else ""
        hint = "" if pair and whole(pair[1]) not in LADDER[:TOP_LEVEL] else hint
        raise ValueError(f'"upgrade" needs the car\'s value before: {values}{_not(before)}.{hint}')
    if before == "any":
        if to:
            raise ValueError(
                '"upgrade any" is one step. For more, write both values: "upgrade 0 to 4".'
            )
        return parts.Upgrade(ANY)
    level = _level(before)
    if not to:
        return parts.Upgrade(level)
    if whole(after) not in LADDER[level + 1 :]:
        values = listed(map(str, LADDER[level + 1 :]), "or")
        raise ValueError(f"a car worth {LADDER[level]} can go up to {values}{_not(after)}.")
    return parts.Upgrade(level, _level(after) - level)


def read_cities(text: str, more_words: Mapping[str, Part], kinds: Sequence[str] = ()) -> list[City]:
    stops = [stop.split() for stop in folded(text).split("|")]
    if not all(stops) or len(stops) > MAX_CITIES:
        raise ValueError(
            f'a route needs 1 to {MAX_CITIES} cities, split by "|", as in '
            '"points 3 | bonus coins 2".'
        )
    return _each(stops, lambda words: _city(words, more_words, kinds))


def _city(words: list[str], more_words: Mapping[str, Part], kinds: Sequence[str]) -> City:
    if words[0] == "points" and re.search(r"[;,] ?(?:bonus|points) ", " ".join(words)):
        raise ValueError('cities are split by "|", as in "points 3 | bonus coins 2".')
    if words[0] == "points" and "per" not in words:
        return City(_number(words, MAX_AMOUNT, 0), None)
    if words[0] == "bonus":
        bonus = read_effects(" ".join(words[1:]), more_words, kinds)
        if not bonus.notation:
            raise ValueError('"bonus" needs effects after it, as in "bonus coins 2".')
        return City(0, bonus)
    if words[0] in (*_STEPS, "upgrade", *_PAYMENTS, "endcard", *more_words):
        text = " ".join(words)
        raise ValueError(f"{quoted(text)} is not a city. Did you mean {quoted(f'bonus {text}')}?")
    raise _unknown(words, "a city", ["points", "bonus"])


def write_cities(cities: list[City]) -> str:
    return " | ".join(
        f"bonus {city.bonus.notation}" if city.bonus else f"points {city.points}" for city in cities
    )


def read_condition(text: str) -> tuple[str, contracts.Condition]:
    """A contract's condition, with its clean spelling."""
    words = folded(text).split()
    if not words:
        raise ValueError('a contract needs a condition, such as "cars 4 of 1".')
    condition: contracts.Condition
    if words[0] == "cars":
        if len(words) != 4 or words[2] != "of":
            raise ValueError(f'write "cars N of V", as in "cars 4 of 1", not {quoted(text)}.')
        condition = contracts.Cars(_number(words[:2], 2 * MOST_CARS), _level(words[3]))
    elif words[0] == "run":
        if not 0 < len(words) - 1 <= MOST_CARS:
            raise ValueError(f'"run" needs 1 to {MOST_CARS} car values, as in "run 2 1 1".')
        condition = contracts.Run([_level(word) for word in words[1:]])
    elif words[0] == "conductors":
        condition = contracts.Conductors(_number(words, TILE_PLACE))
    elif words[0] == "mail":
        condition = contracts.Mail(_number(words, 2))
    elif words[0] == "cities":
        condition = contracts.Cities(_number(words, MAX_AMOUNT))
    else:
        raise _unknown(words, "a condition", list(_CONDITIONS))
    return " ".join(word if whole(word) is None else str(whole(word)) for word in words), condition


def _number(words: list[str], most: int, least: int = 1) -> int:
    rest = " ".join(words[1:])
    number = whole(rest)
    if number is None or not least <= number <= most:
        raise ValueError(
            f'"{words[0]}" needs a number from {least} to {most}{_not(rest)}. {_mend(words, most)}'
        )
    return number


def _mend(words: list[str], most: int) -> str:
    """The likely fix for a word without a sound number."""
    text = " ".join(words)
    if re.search(r"\d,? (?:and )?[a-z]+ \w", text):
        return 'Put ";" between two effects.'
    return f'Write it as in "{words[0]} {min(2, most)}".'


def _level(text: str) -> int:
    value = whole(text)
    if value is None or value not in LADDER:
        raise ValueError(f"a car is worth {listed(map(str, LADDER), 'or')}{_not(text)}.")
    return LADDER.index(value)


def _not(text: str) -> str:
    return f", not {quoted(text)}" if text else ""


def _unknown(words: list[str], what: str, known: list[str]) -> ValueError:
    hint = f"It must start with {listed(known, 'or')}."
    number_first = len(words) > 1 and whole(words[0]) is not None  # as in "2 cars"
    word, *rest = [words[1], words[0], *words[2:]] if number_first else words
    if match := closest(word, known):
        hint = f"Did you mean {quoted(' '.join([match, *rest]))}?"
    return ValueError(f"{quoted(' '.join(words))} is not {what}. {hint}")
