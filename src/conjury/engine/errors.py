"""Errors caused by input, and the wording that they share."""

from collections.abc import Iterable
from operator import index

_LONGEST_QUOTE = 60


class ConjuryError(Exception):
    """Base of every error caused by input: options, card files, records and moves."""


class OptionError(ConjuryError):
    """An unknown game, bot or option, or a value that one of them cannot take."""


class IllegalMove(ConjuryError):
    """A rule forbids this move now. The state is as it was."""


class MalformedMove(IllegalMove):
    """The text or number is no move of this game at any time."""


class CardFileError(ConjuryError):
    """A card set cannot be read or played. `faults` has one sentence for each cause."""

    def __init__(self, *faults: str) -> None:
        super().__init__(*faults)
        self.faults = faults

    def __str__(self) -> str:
        return "\n".join(self.faults)


class RecordError(ConjuryError):
    """A record is cut off, altered, too large or from a newer format."""


def quoted(value: object) -> str:
    """Someone's input as it may appear in a message: short, and with no control characters."""
    if isinstance(value, int) and value.bit_length() > 200:
        return "a huge number"
    text = value if isinstance(value, str) else repr(value)
    if len(text) > _LONGEST_QUOTE:
        text = text[:_LONGEST_QUOTE] + "…"
    text = "".join(c if c.isprintable() else repr(c)[1:-1] for c in text)
    return f'"{text}"' if isinstance(value, str) else text


def listed(words: Iterable[str], last: str = "and") -> str:
    """`a, b and c`."""
    items = list(words)
    if len(items) < 2:
        return "".join(items)
    return f"{', '.join(items[:-1])} {last} {items[-1]}"


def counted(number: int, noun: str, plural: str = "") -> str:
    """`1 card`, `2 cards`."""
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def closest(word: object, known: Iterable[str]) -> str | None:
    """The known word that `word` is most likely a slip for."""
    from difflib import get_close_matches

    matches = get_close_matches(str(word)[:_LONGEST_QUOTE].lower(), list(known), n=1)
    return matches[0] if matches else None


def advice(word: object, known: Iterable[str]) -> str:
    """A sentence on what would work in place of `word`; empty if there is too much to list."""
    choices = list(known)
    if match := closest(word, choices):
        return f'Did you mean "{match}"?'
    return f"Choose {listed(choices, 'or')}." if 0 < len(choices) <= 20 else ""


def unknown(word: object, what: str, known: Iterable[str]) -> str:
    """`"wnads" is not a game. Did you mean "wands"?`"""
    return f"{quoted(word)} is not {what}. {advice(word, known)}".rstrip()


def whole_number(value: object, what: str, low: int, high: int | None = None) -> int:
    """`value` as an int within its bounds. NumPy's integers pass; True and 2.0 do not."""
    try:
        number = None if isinstance(value, bool) else index(value)  # type: ignore[arg-type]
    except TypeError:
        number = None
    if number is None or number < low or (high is not None and number > high):
        bounds = f"of {low} or more" if high is None else f"from {low} to {high}"
        raise OptionError(f"{what} must be a whole number {bounds}, not {quoted(value)}.")
    return number
