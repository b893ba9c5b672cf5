"""Effects, from their notation: as glyphs to draw, and as the single parts of an action."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import groupby

from conjury.games.first_class.rules.board import LADDER

_MOST_REPEATED = 2


@dataclass(frozen=True)
class Glyph:
    """One effect as a picture. An upgrade of a named value has `ladder`: before and after.

    The icon `per` holds the effects that it gives for `each` card of a `kind`, or other tally. An
    upgrade has a `number` only where it stands for a run of equal ones.
    """

    icon: str
    number: int = 0
    ladder: tuple[int, ...] = ()
    each: str = ""
    kind: str = ""


@lru_cache(maxsize=2048)
def glyphs(effects: str) -> tuple[Glyph, ...]:
    drawn: list[Glyph] = []
    clauses = [clause.partition(" per ") for clause in effects.split("; ") if clause]
    for kind, run in groupby(clauses, lambda clause: clause[2]):
        plain = [each for each, _, _ in run]
        if kind:
            drawn.append(Glyph("per", each="; ".join(plain), kind=kind))
            continue
        for clause, same in groupby(plain):
            drawn += _repeated(clause, len(list(same)))
    return tuple(drawn)


def _repeated(clause: str, times: int) -> list[Glyph]:
    first, *others = map(_glyph, clause.split(" or "))
    if times > _MOST_REPEATED and first.icon == "upgrade" and not others:
        return [replace(first, number=times)]
    return [first, *(glyph for other in others for glyph in (Glyph("or"), other))] * times


def _glyph(effect: str) -> Glyph:
    word, _, rest = effect.partition(" ")
    if word == "upgrade" and rest != "any":
        return Glyph(word, ladder=upgrade_ends(rest))
    number = rest.partition(" ")[0]
    return Glyph(word, int(number) if number.isdigit() else 0)


def is_named_upgrade(clause: str) -> bool:
    return re.fullmatch(r"upgrade \d+( to \d+)?", clause) is not None


def upgrade_ends(values: str) -> tuple[int, int]:
    """A car's value before and after, from `0` or `0 to 4`."""
    before, _, after = values.partition(" to ")
    return int(before), int(after) if after else LADDER[LADDER.index(int(before)) + 1]


def upgraded_to(value: int, parts: Iterable[str]) -> int:
    """What a car of this value would become, in an action that has these parts left."""
    named = [option for part in parts for option in part.split(" or ") if is_named_upgrade(option)]
    ends = [
        upgrade_ends(str(value)),
        *(upgrade_ends(option.removeprefix("upgrade ")) for option in named),
    ]
    return max(after for before, after in ends if before == value)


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
