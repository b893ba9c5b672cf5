"""Random card sets that combine every word. A new word is drawn on as soon as it is listed."""

from conjury.engine.core.rng import seeded
from conjury.games.wands.cardfile import FORMAT
from conjury.games.wands.notation import TERMS
from conjury.games.wands.rules.cards import Target
from conjury.games.wands.rules.counts import Counted
from tests.games.wands.situations import card_file

KINDS = ["blast", "spell", "counter"]
WORDS = [term.notation for term in TERMS if "EFFECT" not in term.notation]
SUFFIXES = [t.notation.removeprefix("EFFECT ") for t in TERMS if t.notation.startswith("EFFECT ")]


def pick(rng, items):
    return items[rng.below(len(items))]


def _effect(rng):
    words = [pick(rng, ["", "", "", "caster", "add"]), pick(rng, WORDS)]
    words += [pick(rng, SUFFIXES) for _ in range(pick(rng, [0, 1, 1, 2]))]
    slots = {
        "N": lambda: str(pick(rng, [1, 1, 2, 3, 9, 99])),
        "KIND": lambda: pick(rng, ["", "", *KINDS]),
        "COUNT": lambda: pick(rng, ["", "", "caster ", "target "]) + pick(rng, [*Counted]).value,
        "EFFECT": lambda: _effect(rng),
    }
    return " ".join(slots[word]() if word in slots else word for word in " ".join(words).split())


def _is_sound(kind, target, effects):
    sheet = FORMAT.open([{**FORMAT.new_row, "kind": kind, "target": target, "effects": effects}])
    FORMAT.read(sheet)
    return not sheet.faults


def random_set(seed):
    """The words are put together blindly, and whatever the check accepts is kept."""
    rng, rows = seeded(seed), []
    for number, kind in enumerate(["spell", "counter", *(pick(rng, KINDS) for _ in range(4))]):
        targets = [t.value for t in Target if kind == "counter" or t is not Target.ANSWERED]
        target, effects, size = pick(rng, targets), [], 1 + rng.below(3)
        while len(effects) < size:
            more = [*effects, _effect(rng)]
            if _is_sound(kind, target, "; ".join(more)):
                effects = more
        rows.append(
            f"c{number},Card {number},{kind},{4 + rng.below(5)},{target},{'; '.join(effects)},"
        )
    return card_file(*rows)
