"""People's text, made unable to steer a terminal or to reorder the words around it."""

import unicodedata
from collections.abc import Callable

_CONTROL_CATEGORIES = ("Cc", "Cs", "Zl", "Zp")
_DIRECTION_CONTROLS = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def without_controls(text: str, instead: Callable[[str], str] = lambda control: "") -> str:
    """`text` with each control character left out, or replaced by what `instead` makes of it."""
    if text.isprintable():
        return text
    return "".join(
        instead(c)
        if c in _DIRECTION_CONTROLS or unicodedata.category(c) in _CONTROL_CATEGORIES
        else c
        for c in text
    )
