"""How sentences name the players."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import Enum

from conjury.engine import Json
from conjury.engine.wording import listed

_IRREGULAR = {"are": "is", "have": "has", "do": "does", "go": "goes"}


class PlayedBy(Enum):
    """Who made a seat's moves. A bot that had the seat from the start is its `PLAYER`."""

    PLAYER = "player"
    BOTH = "both"  # a bot stood in, and the player came back
    STAND_IN = "stand-in"  # a bot stood in, and finished the game
    RESIGNED = "resigned"


def who_played(notes: Json, players: int) -> tuple[PlayedBy, ...]:
    """For each seat, from a record's `notes`."""
    found = dict.fromkeys(range(players), PlayedBy.PLAYER)
    found |= dict.fromkeys(notes.get("stood_in", ()), PlayedBy.BOTH)
    found |= dict.fromkeys(notes.get("finished_by_bot", ()), PlayedBy.STAND_IN)
    found |= dict.fromkeys(notes.get("resigned", ()), PlayedBy.RESIGNED)
    return tuple(found.values())


@dataclass(frozen=True)
class PlayerNames:
    """The players' names, and the seat whose side is shown. Names are plain text.

    That seat is spoken to as "you", unless `onlooker` says that the reader only looks on.
    """

    names: Sequence[str]
    me: int | None = None
    onlooker: bool = False
    teams: Sequence[Sequence[int]] = ()
    played_by: Sequence[PlayedBy] = ()

    @classmethod
    def numbered(cls, players: int, me: int | None = None) -> "PlayerNames":
        return cls([f"Seat {seat}" for seat in range(players)], me)

    def for_result(self, notes: Json, teams: Sequence[Sequence[int]] = ()) -> "PlayerNames":
        """These names, able to say who won: with a record's `notes` and `Presenter.teams`."""
        return replace(self, teams=teams, played_by=who_played(notes, len(self.names)))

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
        """`You win.`, `Ada's bot wins.`, `You and Bo win.` or `Ada and Bo share the win.`"""
        ordered = sorted(winners, key=lambda seat: not self.is_you(seat))
        who = [name for n, seat in enumerate(ordered) for name in self._players(seat, n == 0)]
        if len(winners) > 1 and not any(set(team) == set(winners) for team in self.teams):
            return f"{listed(who)} share the win."
        return f"{listed(who)} {'win' if len(who) > 1 or who == ['You'] else 'wins'}."

    def stand_ins(self) -> list[str]:
        """A sentence for each person who did not play their seat from start to finish."""
        sentences = []
        for seat, played_by in enumerate(self.played_by):
            if played_by is PlayedBy.RESIGNED:
                rest = ", and a bot finished the seat" if len(self.names) > 2 else ""
                sentences.append(f"{self.who(seat)} resigned{rest}.")
            elif played_by is PlayedBy.STAND_IN:
                sentences.append(f"A bot finished the game for {self.whom(seat)}.")
            elif played_by is PlayedBy.BOTH:
                sentences.append(f"A bot made some of {self.whose(seat)} moves.")
        return sentences

    def _players(self, seat: int, opening: bool) -> list[str]:
        """Whoever made the seat's moves."""
        played_by = self.played_by[seat] if self.played_by else PlayedBy.PLAYER
        person = self.who(seat) if opening else self.whom(seat)
        if played_by is PlayedBy.PLAYER:
            return [person]
        if played_by is PlayedBy.BOTH:
            return [person, f"{self.whose(seat)} bot"]
        return [f"{self.whose(seat, opening)} bot"]


def _third_person(verb: str) -> str:
    if verb in _IRREGULAR:
        return _IRREGULAR[verb]
    if verb.endswith(("s", "sh", "ch", "x")):
        return verb + "es"
    if verb.endswith("y") and verb[-2] not in "aeiou":
        return verb[:-1] + "ies"
    return verb + "s"
