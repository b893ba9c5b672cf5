"""How a game shows one card at full size: what its `Box.card_design` returns."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from unicodedata import east_asian_width


@dataclass(frozen=True, kw_only=True)
class Design:
    """`text` says in words all that the card does, and cards of a `group` are shown together.

    `variables` go to the game's `table/print.html`, which draws the face 10em wide and 14em high.
    """

    title: str
    text: str
    group: str
    copies: int
    variables: Mapping[str, object] = field(default_factory=dict)


def size_step(text: str, *limits: int) -> int:
    """How many of the limits, in letters, a text is wider than: it is set smaller for each."""
    width = sum(map(_width, text))
    return sum(width > limit for limit in limits)


def _width(letter: str) -> float:
    if letter in "MW" or east_asian_width(letter) in "WF":
        return 2
    return 1.4 if letter in "mw" or letter.isupper() else 1
