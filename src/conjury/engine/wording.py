"""Phrases that messages share: quotations, lists, counts and spelling help."""

from collections.abc import Iterable

_LONGEST_QUOTE = 60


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
