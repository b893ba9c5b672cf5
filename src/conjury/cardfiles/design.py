"""How a game shows one card at full size: what its `Box.card_design` returns."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple
from unicodedata import east_asian_width


class Back(NamedTuple):
    """The back of a card, for the game's `table/back.html`. The main deck needs no `pile`."""

    pile: str = ""
    emblem: str = ""
    note: str = ""  # what this back tells that others of its pile do not


@dataclass(frozen=True, kw_only=True)
class Design:
    """`text` says in words all that the card does, and cards of a `group` are shown together.

    `variables` go to the game's `table/print.html`, which draws the face 10em wide and 14em high.
    That also gets the card's `look`, from `looks`: its cells `flavour` and `art`, which the row's
    own replace.
    """

    title: str
    text: str
    group: str
    copies: int
    variables: Mapping[str, object] = field(default_factory=dict)
    looks: Mapping[str, str] = field(default_factory=dict)
    back: Back = field(default_factory=Back)


def size_step(text: str, *limits: int) -> int:
    """How many of the limits, in letters, a text is wider than: it is set smaller for each."""
    width = sum(map(_width, text))
    return sum(width > limit for limit in limits)


def _width(letter: str) -> float:
    if letter in "MW" or east_asian_width(letter) in "WF":
        return 2
    return 1.4 if letter in "mw" or letter.isupper() else 1
