"""Checks on what people type."""

import unicodedata

from conjury.server.refusal import Refusal

# These reorder the text around them, and so could make a log say something else.
_DIRECTION_MARKS = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def one_line(value: object, what: str, limit: int) -> str:
    """Text on one line with no control characters. It may come out empty."""
    if not isinstance(value, str):
        raise Refusal(422, f"{what} must be text.")
    line = " ".join(value.split())
    if len(line) > limit:
        raise Refusal(422, f"{what} is too long: the limit is {limit} characters.")
    return "".join(
        c for c in line if c not in _DIRECTION_MARKS and unicodedata.category(c) not in ("Cc", "Cs")
    ).strip()
