"""Pickling for the compiled base classes that a game extends in plain Python.

mypyc saves only the attributes that it compiled, and would silently drop such a game's own.
"""

import copyreg
from typing import Any


def fields_of(value: object) -> object:
    """All that `value` holds, compiled or not: as a rule, a dict of its attributes."""
    fields = value.__getstate__() or {}
    return {**fields, **getattr(value, "__dict__", {})} if isinstance(fields, dict) else fields


def reduced(value: object) -> tuple[Any, ...]:
    """What `__reduce__` returns, so that every field is pickled."""
    return copyreg.__newobj__, (type(value),), fields_of(value)  # type: ignore[attr-defined]
