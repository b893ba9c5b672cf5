"""What every artifact has, and the moves that use one."""

from __future__ import annotations

from abc import abstractmethod
from typing import ClassVar, Final, final

from mypy_extensions import i64, mypyc_attr

from conjury.games.claim.rules import bitset
from conjury.games.claim.rules.state import ClaimState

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
    when: ClassVar[tuple[int, ...]] = ()
    takes: ClassVar[str] = NOTHING
    needs: ClassVar[str] = ""
    token_rank: ClassVar[int | None] = None

    def __init__(self, number: int, first_move: int) -> None:
        self.number = number
        self.first_move = first_move  # its argument is added to this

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


@final
@mypyc_attr(serializable=True)
class ArtifactMoves:
    """A game's artifacts, if it has any, by number. Their moves lie from `first` up to `end`."""

    def __init__(self, artifacts: list[Artifact], pass_: int, first: int, end: int) -> None:
        self.artifacts = artifacts
        # For each, its `when` as a `BitSet`, which rules most of them out without a look at them.
        self.moments = bytes([bitset.set_of(list(artifact.when)) for artifact in artifacts])
        self.pass_: i64 = pass_
        self.only_pass = [pass_]
        self.first: i64 = first
        self.end: i64 = end

    def is_timely(self, number: i64, state: ClaimState, seat: i64, moment: i64) -> bool:
        is_moment = bitset.has(self.moments[number], moment)
        return is_moment and self.artifacts[number].fits(state, seat)

    def is_use(self, move: i64) -> bool:
        return self.first <= move < self.end

    def artifact(self, move: int) -> Artifact:
        """The one that the move uses."""
        number = len(self.artifacts) - 1
        while self.artifacts[number].first_move > move:
            number -= 1
        return self.artifacts[number]
