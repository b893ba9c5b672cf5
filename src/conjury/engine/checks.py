"""Checks on the values that callers give."""

from math import inf
from numbers import Real
from operator import index

from conjury.engine.errors import OptionError
from conjury.engine.wording import quoted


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


def positive_number(value: object, what: str) -> float:
    if isinstance(value, bool) or not isinstance(value, Real) or not 0 < float(value) < inf:
        raise OptionError(f"{what} must be a number above 0, not {quoted(value)}.")
    return float(value)
