"""A board is tens of kilobytes, and a move changes a few of its lines. Only those are sent."""


class Deltas:
    """The boards of one socket, in the order sent. `static/deltas.js` undoes this."""

    def __init__(self) -> None:
        self._places: dict[str, int] = {}

    def pack(self, html: str) -> list[int | str]:
        """Each line of `html`: its place in the last board if it was there, else its text."""
        lines = html.split("\n")
        packed: list[int | str] = list(map(self._places.get, lines, lines))
        self._places = dict(zip(lines, range(len(lines)), strict=True))
        return packed
