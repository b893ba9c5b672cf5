"""The hooks on which every faction and artifact is written."""

from __future__ import annotations

from abc import abstractmethod
from typing import TYPE_CHECKING, ClassVar, Final

from mypy_extensions import mypyc_attr

from conjury.games.claim.core.model import STRAYS, Haul, Play

if TYPE_CHECKING:
    from conjury.games.claim.core.state import ClaimState


# A bit for each hook of a faction, so that the procedure skips those that it does not use.
ON_PLAY: Final = 1
ON_VERDICT: Final = 2
ON_WIN: Final = 4
ON_DISCARD: Final = 8
ON_GIVE: Final = 16
ON_WAITING: Final = 32
ON_SCORE: Final = 64
_HOOKS: Final = {
    "on_play": ON_PLAY,
    "on_verdict": ON_VERDICT,
    "on_win": ON_WIN,
    "on_discard": ON_DISCARD,
    "on_give": ON_GIVE,
    "on_waiting": ON_WAITING,
    "on_score": ON_SCORE,
}


@mypyc_attr(serializable=True)
class Faction:
    """A faction with no power. A hook is called only for a card that still has its power.

    `on_play` and `on_win` may ask a question by running a `Decision`.

    `partner` is set for the two halves of a pair, and `text` tells players of the power.
    """

    id: ClassVar[str] = ""
    name: ClassVar[str] = ""
    plural: ClassVar[str] = ""
    text: ClassVar[str] = ""
    partner: ClassVar[str] = ""
    uses_potions: ClassVar[bool] = False

    def __init__(self, number: int) -> None:
        self.number = number
        self.hooks = 0
        for hook, bit in _HOOKS.items():
            if getattr(type(self), hook) is not getattr(Faction, hook):
                self.hooks |= bit

    def standing(self, led: Faction) -> int:
        """How its cards stand on another faction's lead. Those that follow are always legal."""
        return STRAYS

    def on_play(self, state: ClaimState, play: Play) -> None:
        """The card has come from a hand, and is the trick's latest."""

    def on_verdict(self, state: ClaimState, play: Play) -> None:
        """The trick is decided. Called for each of its cards in turn."""

    def on_win(self, state: ClaimState, play: Play) -> None:
        """The card has won the trick."""

    def on_discard(self, state: ClaimState, play: Play) -> None:
        """Phase 1: the card has just been discarded."""

    def on_give(self, state: ClaimState, play: Play) -> None:
        """Phase 2: put the card somewhere, in place of giving it to the winner."""

    def on_waiting(self, state: ClaimState, silenced: bool) -> None:
        """Phase 2: the played cards are given. `silenced` bars the powers of collecting."""

    def on_score(self, state: ClaimState, haul: Haul) -> None:
        """Phase 2: the card, and all others of the trick, have reached a score pile."""

    def appeal(self) -> float:
        """For bots: what its power adds to a follower's worth, in ranks."""
        return 0.0


# What follows `use ID` in a move.
NOTHING: Final = ""
SEAT: Final = "SEAT"
FACTION: Final = "FACTION"
CARD: Final = "CARD"


@mypyc_attr(serializable=True)
class Artifact:
    """`timing` and `text` tell players when it is used and what it does.

    `needs` is the rule that a wrong argument breaks. `token_rank` is set for an artifact that
    joins a score pile, where it counts as a card of that rank.
    """

    id: ClassVar[str] = ""
    name: ClassVar[str] = ""
    timing: ClassVar[str] = ""
    text: ClassVar[str] = ""
    when: ClassVar[int] = 0
    takes: ClassVar[str] = NOTHING
    needs: ClassVar[str] = ""
    token_rank: ClassVar[int | None] = None

    def __init__(self, number: int) -> None:
        self.number = number
        self.moments = self.when  # compiled, an instance's attribute is far quicker to read

    def fits(self, state: ClaimState, seat: int) -> bool:
        """Whether the rest of `timing` holds, given that the moment is right."""
        return True

    def arguments(self, state: ClaimState, seat: int) -> list[int]:
        """The seats, factions or cards that it may be used on: sorted, without repeats."""
        return [0]

    @abstractmethod
    def use(self, state: ClaimState, seat: int, argument: int) -> None:
        """Act. The use is told afterwards, so push a step for whatever has an event of its own."""
        raise NotImplementedError
