"""A board is tens of kilobytes, and a move changes little of it. Only what is new is sent."""

from collections.abc import Sequence

from conjury.engine import Json


class Deltas:
    """The boards of one socket, in the order sent. `static/board/deltas.js` undoes this."""

    def __init__(self) -> None:
        self._places: dict[str, int] = {}

    def pack(self, pieces: Sequence[str]) -> list[int | str]:
        """Each piece of a board: its place in the last board if it was there, else its text.

        The pieces are those that the template yields. Most are constants or cached parts, which
        every socket shares and whose hashes are known, so this reads hardly any text.
        """
        packed: list[int | str] = list(map(self._places.get, pieces, pieces))
        self._places = dict(zip(pieces, range(len(pieces)), strict=True))
        return packed

    def pack_boards(self, *pictures: Json) -> None:
        """Put a `delta` in place of each picture's `board`."""
        for picture in pictures:
            picture["delta"] = self.pack(picture.pop("board"))
