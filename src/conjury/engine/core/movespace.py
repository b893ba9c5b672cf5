"""Numbering a game's moves."""

from __future__ import annotations

from mypy_extensions import mypyc_attr


@mypyc_attr(serializable=True, allow_interpreted_subclasses=True)
class MoveSpace:
    """The moves' names, added in blocks. A move's number is its place in `names`.

    Programs and trained agents rely on those numbers, so a new block goes last.
    """

    def __init__(self) -> None:
        self.names: list[str] = []

    def add(self, verb: str, arguments: list[str]) -> int:
        """Add `VERB ARGUMENT` for each argument, and return the number of the first."""
        first = len(self.names)
        self.names.extend([f"{verb} {argument}" for argument in arguments])
        return first

    def add_word(self, name: str) -> int:
        """Add one move, and return its number."""
        self.names.append(name)
        return len(self.names) - 1
