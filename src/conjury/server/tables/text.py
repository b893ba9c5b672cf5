"""Checks on what people type."""

from conjury.engine.plaintext import without_controls
from conjury.server.refusal import Refusal


def one_line(value: object, what: str, limit: int) -> str:
    """Text on one line with no control characters. It may come out empty."""
    if not isinstance(value, str):
        raise Refusal(422, f"{what} must be text.")
    line = " ".join(value.split())
    if len(line) > limit:
        raise Refusal(422, f"{what} is too long: the limit is {limit} characters.")
    return without_controls(line).strip()
