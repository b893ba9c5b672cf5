"""How a card file writes a card with sides to choose from: `SIDE EFFECTS | SIDE EFFECTS`."""

from collections.abc import Callable, Mapping, Sequence

from conjury.cardfiles import folded
from conjury.cardfiles.notation import read_each
from conjury.engine.wording import closest, listed, quoted
from conjury.games.first_class.rules.cards import Effects


def read_sides(
    text: str, names: Sequence[str], read: Callable[[str], Effects]
) -> dict[str, Effects]:
    """The sides that the text has, in the order of `names`. `read` reads a side's effects."""
    example = f'"{names[0]} | {names[-1]} car 1"'

    def side(text: str) -> tuple[str, Effects]:
        name, _, effects = text.partition(" ")
        if name.rstrip(";,") in names and set(effects.replace(";", " ").split()) & set(names):
            raise ValueError(f'sides are split by "|", as in {example}.')
        if name not in names:
            meant = closest(name, names)
            starts = listed((f'"{each}"' for each in names), "or")
            fix = f"It must start with {starts}, as in {example}."
            if meant:
                fix = f"Did you mean {quoted(f'{meant} {effects}'.strip())}?"
            raise ValueError(f"{quoted(text)} is not a side. {fix}")
        return name, read(effects)

    texts = [" ".join(each.split()) for each in folded(text).split("|")]
    if not all(texts) or len(texts) > len(names):
        raise ValueError(f'this card needs 1 to {len(names)} sides, split by "|", as in {example}.')
    sides = dict(read_each(texts, side))
    if len(sides) < len(texts):
        raise ValueError(f"a card has each side only once, as in {example}.")
    return {name: sides[name] for name in names if name in sides}


def write_sides(sides: Mapping[str, Effects]) -> str:
    return " | ".join(f"{name} {effects.notation}".strip() for name, effects in sides.items())
