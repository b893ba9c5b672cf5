"""A game with explicit chance, as a tree of nodes that never change."""

from dataclasses import dataclass, field
from typing import Self

from conjury.engine.chance import ExplicitChance
from conjury.engine.errors import OptionError
from conjury.rl.information_state import LoggedGame, opened

# Solvers walk the tree again and again, so nodes are kept. A node's logs grow with its depth, and
# this limit on the depths' sum holds them to a few hundred megabytes.
_MOST_DEPTH_KEPT = 500_000


@dataclass(frozen=True, eq=False)
class ChanceTreeNode:
    """With `odds`, it is a chance node: `move`, or else the deal, has had the outcomes `chosen`.

    `logged` is then the game before that move.
    """

    logged: LoggedGame | None
    depth: int = 0
    move: int = -1
    chosen: tuple[int, ...] = ()
    odds: dict[int, float] = field(default_factory=dict)

    def __deepcopy__(self, memo: object) -> Self:
        return self


class _Undecided(Exception):
    def __init__(self, odds: dict[int, float]) -> None:
        self.odds = odds


class ChanceTree:
    def __init__(self, chance: ExplicitChance) -> None:
        self.outcomes = chance.outcomes
        self._chance = chance
        self._kept: dict[tuple[ChanceTreeNode, int], ChanceTreeNode] = {}
        self._room = _MOST_DEPTH_KEPT
        self.root = self._play(None, 0, -1, ())

    def child(self, node: ChanceTreeNode, action: int) -> ChanceTreeNode:
        """Where a move leads or, at a chance node, an outcome."""
        if (child := self._kept.get((node, action))) is not None:
            return child
        if not node.odds:
            child = self._play(node.logged, node.depth + 1, action, ())
        elif action in node.odds:
            child = self._play(node.logged, node.depth + 1, node.move, (*node.chosen, action))
        else:
            raise OptionError(f"The chance outcomes here are {list(node.odds)}, not {action}.")
        if self._room > 0:
            self._room -= child.depth
            self._kept[node, action] = child
        return child

    def _play(
        self, logged: LoggedGame | None, depth: int, move: int, chosen: tuple[int, ...]
    ) -> ChanceTreeNode:
        """Play the move from its start, as far as the chosen outcomes reach."""
        unused = list(chosen)

        def choose(odds: dict[int, float]) -> int:
            if len(odds) == 1:
                return next(iter(odds))
            if not unused:
                raise _Undecided(odds)
            return unused.pop(0)

        try:
            if logged is None:
                return ChanceTreeNode(opened(*self._chance.start(choose)), depth)
            state, events = self._chance.after(logged.state, move, choose)
        except _Undecided as undecided:
            return ChanceTreeNode(logged, depth, move, chosen, undecided.odds)
        return ChanceTreeNode(logged.followed_by(move, state, events), depth)
