"""Information-set Monte Carlo tree search, with one tree from the searcher's side."""

from __future__ import annotations

from math import log, sqrt
from typing import Final, final

from mypy_extensions import i64

from conjury.engine import Knowledge, Rng, State, Strategy
from conjury.engine.core.strategy import TEXTBOOK_EXPLORATION

EXPLORATION: Final = TEXTBOOK_EXPLORATION

_MOST_SEATS: Final = 65536
_LOGS: Final = [log(count) if count else 0.0 for count in range(1024)]


@final
class Textbook(Strategy):
    """No advice at all. Its playouts are the plain `Strategy`'s, with fewer calls for each move."""

    def playout(self, state: State, rng: Rng) -> list[float]:
        state.use_up()
        while (decision := state.decision) is not None:
            decision.play_randomly(state, rng)
        return state.returns()


@final
class Node:
    """A move in the tree. `available` counts the visits to its parent in which it was legal."""

    def __init__(self, move: i64, seat: i64) -> None:
        self.move: Final = move
        self.seat: Final = seat
        self.order: Final = _order(move, seat)
        self.visits: i64 = 0
        self.available: i64 = 1
        self.reward = 0.0
        self.children = _NO_CHILDREN  # in their `order`

    def add_child(self, move: i64, seat: i64) -> Node:
        child = Node(move, seat)
        if self.children:
            self.children.insert(self.place_for(child.order, 0), child)
        else:
            self.children = [child]
        return child

    def place_for(self, order: i64, start: i64) -> i64:
        """Where a child is or belongs, from `start` on."""
        children, place = self.children, start
        while place < len(children) and children[place].order < order:
            place += 1
        return place

    def promise(self, exploration: float) -> float:
        visits, available = float(self.visits), self.available
        logarithm = _LOGS[available] if available < len(_LOGS) else log(float(available))
        return self.reward / visits + exploration * sqrt(logarithm / visits)


_NO_CHILDREN: Final[list[Node]] = []  # most nodes stay leaves, and share this


def _order(move: i64, seat: i64) -> i64:
    """A number that sorts by move, and then by seat."""
    return move * _MOST_SEATS + seat


@final
class Search:
    """Each iteration deals a new world, walks the tree, adds one node and plays out.

    With `Textbook` this is the textbook algorithm. A game's own strategy narrows the
    moves and guides the playouts.
    """

    def __init__(
        self, knowledge: Knowledge, strategy: Strategy, rng: Rng, exploration: float = EXPLORATION
    ) -> None:
        self.knowledge: Final = knowledge
        self.strategy: Final = strategy
        self.rng: Final = rng
        self.exploration: Final = exploration
        self.root: Final = Node(-1, -1)

    def run(self, iterations: int) -> None:
        for _ in range(iterations):
            state = self.knowledge.sample(self.rng)
            path = self._descend(state)
            rewards = self.strategy.playout(state, self.rng)
            for node in path:
                node.visits += 1
                node.reward += rewards[node.seat]

    def best_move(self) -> int:
        """The most visited move; of equals, the one that fared best."""
        best = self.root.children[0]
        for child in self.root.children:
            if (child.visits, child.reward) > (best.visits, best.reward):
                best = child
        return best.move

    def _descend(self, state: State) -> list[Node]:
        path: list[Node] = []
        node = self.root
        while state.decision is not None:
            node = self._select(node, state, state.decision.seat)
            path.append(node)
            state.advance(node.move)
            if node.visits == 0:
                break
        return path

    def _select(self, node: Node, state: State, seat: i64) -> Node:
        """A new child for a random untried move, or else the most promising legal one."""
        best: Node | None = None
        best_promise = -1.0
        untried: i64 = 0
        fresh: i64 = -1
        place: i64 = 0
        previous: i64 = -1
        children = node.children
        for candidate in self.strategy.candidates(state):
            move = i64(candidate)
            # Candidates are as a rule in order too, so one pass over the children finds them all.
            if move <= previous:
                place = 0
            previous, order = move, _order(move, seat)
            place = node.place_for(order, place)
            if place == len(children) or children[place].order != order:
                untried += 1
                if self.rng.below(untried) == 0:
                    fresh = move
                continue
            child = children[place]
            place += 1
            child.available += 1
            if untried == 0:
                promise = child.promise(self.exploration)
                if promise > best_promise:
                    best, best_promise = child, promise
        if best is None or untried > 0:
            return node.add_child(fresh, seat)
        return best
