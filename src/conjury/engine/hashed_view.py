"""Observations for a game that lays out none of its own."""

from typing import Any
from zlib import crc32

from conjury.engine import Game, State
from conjury.engine.core.observation import MOST, Observer, Sheet, numbered

BUCKETS = 512


class ViewHasher(Observer):
    """The seat's view, folded into a fixed length by feature hashing.

    Nothing says whether a list is a row of numbers or a heap of cards, so it is read both ways: a
    number is added at the hash of its whole path, and every value is counted at the hash of itself
    and its path without the last place. Entries that share a bucket add up.
    """

    def __init__(self, game: Game) -> None:
        super().__init__(game, [])
        bucket = [numbered("bucket", BUCKETS)]
        self._numbers = self.field("numbers", "The view's numbers, by path", bucket, MOST, -MOST)
        self._values = self.field("values", "How often each value comes", bucket, MOST)

    def fill(self, state: State, sheet: Sheet) -> None:
        self._fold(sheet, state.view(sheet.seat), "", "")

    def _fold(self, sheet: Sheet, value: Any, path: str, heap: str) -> None:
        if isinstance(value, dict):
            for key, item in value.items():
                self._fold(sheet, item, f"{path}.{key}", f"{path}.{key}")
        elif isinstance(value, list):
            for place, item in enumerate(value):
                self._fold(sheet, item, f"{path}.{place}", path)
        else:
            sheet.add(self._values + _bucket(f"{heap}={value}"), 1)
            if isinstance(value, int):
                sheet.add(self._numbers + _bucket(path), max(-MOST, min(value, MOST)))
            elif path != heap:
                sheet.add(self._values + _bucket(f"{path}={value}"), 1)


def _bucket(text: str) -> int:
    """Unlike `hash`, the same in every process."""
    return crc32(text.encode()) % BUCKETS
