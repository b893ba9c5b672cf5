"""Comparing states and perspectives by all that they hold."""

from enum import Enum

from conjury.engine import Game
from conjury.engine.pickling import fields_of

# A memo of the legal moves, which one of two equal states may not have filled yet.
_IGNORED = {"_current_moves"}


def fingerprint(value: object) -> object:
    """Everything that pickling `value` would carry, bar the game, as data that `==` compares."""
    if value is None or isinstance(value, int | float | str | bytes | Enum):
        return value
    if isinstance(value, Game):
        return value.name
    if isinstance(value, list | tuple):
        return [item if type(item) is int else fingerprint(item) for item in value]
    if isinstance(value, set | frozenset | bytearray):
        return sorted(value, key=repr) if not isinstance(value, bytearray) else bytes(value)
    if isinstance(value, dict):
        return [(key, fingerprint(item)) for key, item in value.items()]
    fields = fields_of(value)
    assert isinstance(fields, dict), f"{type(value).__name__} must keep its state in attributes"
    kept = {name: fingerprint(item) for name, item in fields.items() if name not in _IGNORED}
    return type(value).__name__, kept
