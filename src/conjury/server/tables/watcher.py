"""What a table tells those who watch it."""

from collections.abc import Sequence
from typing import Protocol

from conjury.server.model import ChatLine
from conjury.server.refusal import Refusal
from conjury.server.tables.animation import Animation


class Watcher(Protocol):
    """An open socket. None of these may wait: they only queue what is to be sent."""

    @property
    def seats(self) -> Sequence[int]:
        """The seats that it holds."""

    @property
    def viewers(self) -> Sequence[int | None]:
        """Whose views it wants in frames."""

    def moved(self, animation: Animation) -> None:
        """The game went on, as the animation shows."""

    def changed(self) -> None:
        """The position or the seating changed in some other way."""

    def refresh(self) -> None:
        """Someone came or went, or the table's trouble changed."""

    def said(self, lines: Sequence[ChatLine], fresh: bool = False) -> None:
        """New lines of chat or, if `fresh`, the lines that take the place of all."""

    def dismiss(self, why: Refusal) -> None:
        """The table is gone."""
