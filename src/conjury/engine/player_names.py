"""How sentences name the players."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from conjury.engine.wording import listed

_IRREGULAR = {"are": "is", "have": "has", "do": "does", "go": "goes"}


@dataclass(frozen=True)
class PlayerNames:
    """The players' names, and the seat whose side is shown. Names are plain text.

    That seat is spoken to as "you", unless `onlooker` says that the reader only looks on.
    """

    names: Sequence[str]
    me: int | None = None
    onlooker: bool = False

    @classmethod
    def numbered(cls, players: int, me: int | None = None) -> "PlayerNames":
        return cls([f"Seat {seat}" for seat in range(players)], me)

    def is_you(self, seat: int) -> bool:
        return seat == self.me and not self.onlooker

    def who(self, seat: int) -> str:
        """`You` or `Ada`, to open a sentence."""
        return "You" if self.is_you(seat) else self.names[seat]

    def whom(self, seat: int) -> str:
        """`you` or `Ada`, inside a sentence."""
        return "you" if self.is_you(seat) else self.names[seat]

    def whose(self, seat: int, opening: bool = False) -> str:
        """`your` or `Ada's`."""
        if self.is_you(seat):
            return "Your" if opening else "your"
        return f"{self.names[seat]}'s"

    def does(self, seat: int, verb: str) -> str:
        """`You pass` or `Ada passes`."""
        return f"You {verb}" if self.is_you(seat) else f"{self.names[seat]} {_third_person(verb)}"

    def several(self, seats: Iterable[int], opening: bool = False) -> str:
        """`you, Ada and Bo`."""
        ordered = sorted(seats, key=lambda seat: not self.is_you(seat))
        return listed(
            self.who(seat) if opening and place == 0 else self.whom(seat)
            for place, seat in enumerate(ordered)
        )

    def victory(self, winners: Sequence[int]) -> str:
        if len(winners) == 1:
            return f"{self.does(winners[0], 'win')}."
        return f"{self.several(winners, opening=True)} share the win."


def _third_person(verb: str) -> str:
    if verb in _IRREGULAR:
        return _IRREGULAR[verb]
    if verb.endswith(("s", "sh", "ch", "x")):
        return verb + "es"
    if verb.endswith("y") and verb[-2] not in "aeiou":
        return verb[:-1] + "ies"
    return verb + "s"
