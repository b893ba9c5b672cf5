"""A tree search for two players, whose leaves a network judges in batches."""

from __future__ import annotations

from math import sqrt
from typing import Final, final

from mypy_extensions import i64, mypyc_attr

from conjury.engine import Knowledge, Rng, State
from conjury.engine.core.assessor import Assessor

_EXPLORATION: Final = 1.2
_EVEN_SHARE: Final = 0.2  # of the odds, so that no move goes untried
_DOUBT: Final = 0.05  # how much worse than its parent a move is taken to be, until it is judged
_MINIMAX_SHARE: Final = 0.5  # of a move's value. The rest is the mean of its leaves.
_WELL_TRIED: Final = 0.3  # of the most visits: with fewer, a move's value is not trusted
_NO_BRANCH: Final = -1
_NO_OFFER: Final = -1
# A list of moves is boiled down to one number below this prime.
_MIXER: Final = 1_000_003
_PRIME: Final = 2_147_483_647


@final
@mypyc_attr(acyclic=True)
class Branch:
    """A move in the tree, with values for seat 0.

    Its children are a chain, from `first` by `next`, which are places in the tree's one list.
    References or lists here would keep the garbage collector busy for a third of the search.
    """

    def __init__(self, move: i64, seat: i64, next: i64) -> None:
        self.move: Final = move
        self.seat: Final = seat
        self.next: Final = next
        self.first: i64 = _NO_BRANCH
        self.odds = 0.0  # zero while the move is not on offer
        self.tries = 0.0  # its visits, and those that wait for the network
        self.visits = 0.0
        self.total = 0.0
        self.minimax = 0.0
        self.value = 0.5
        self.offer: i64 = _NO_OFFER  # stands for the legal moves that last followed it
        self.is_certain = True  # whether those were the same in every world

    def value_for(self, seat: i64) -> float:
        return self.value if seat == 0 else 1.0 - self.value


@final
class GuidedTree:
    """Each iteration deals a world and walks down until, past a new move, a stage begins.

    The assessor's odds steer the walk, so it needs no network, and many can be made at once.
    """

    def __init__(self, knowledge: Knowledge, assessor: Assessor, rng: Rng) -> None:
        self._knowledge: Final = knowledge
        self._assessor: Final = assessor
        self._rng: Final = rng
        self._root: Final = Branch(-1, 0, _NO_BRANCH)
        self._branches: Final[list[Branch]] = []
        self._waiting: list[list[Branch]] = []

    def grow(self, iterations: int) -> list[bytearray]:
        """The new leaves' descriptions, except where the game is over. `learn` must follow."""
        assessor, positions = self._assessor, []
        self._waiting = []
        for _ in range(iterations):
            world = self._knowledge.sample(self._rng)
            assessor.prepare(world)
            path = self._descend(world)
            if world.decision is None:
                self._back_up(path, assessor.outcome(world)[0])
            else:
                positions.append(assessor.describe(world))
                self._waiting.append(path)
        return positions

    def learn(self, shares: list[float]) -> None:
        """Given seat 0's share of the win in each of the new leaves."""
        for place, path in enumerate(self._waiting):
            self._back_up(path, shares[place])

    def first_moves(self) -> list[Branch]:
        found, place = [], self._root.first
        while place != _NO_BRANCH:
            found.append(self._branches[place])
            place = self._branches[place].next
        return found

    def best_move(self) -> int | None:
        """Of the moves that are well tried, the most valuable. None before the first leaf."""
        moves = self.first_moves()
        bar = _WELL_TRIED * max([each.visits for each in moves], default=0.0)
        tried = [each for each in moves if each.visits > bar]
        return max(tried, key=lambda each: each.value_for(each.seat)).move if tried else None

    def _descend(self, state: State) -> list[Branch]:
        node, path = self._root, [self._root]
        node.tries += 1.0
        stage, is_new = self._assessor.stage(state), False
        while (decision := state.decision) is not None:
            self._offer(node, state, decision.seat)
            node = self._most_promising(node, decision.seat)
            is_new = is_new or node.tries == 0.0
            node.tries += 1.0
            path.append(node)
            state.advance(node.move)
            earlier, stage = stage, self._assessor.stage(state)
            if is_new and stage != earlier:
                break
        return path

    def _offer(self, node: Branch, state: State, seat: i64) -> None:
        """Give odds to the children that this world allows."""
        legal = state.current_moves()
        offer = seat + 1
        for move in legal:
            offer = (offer * _MIXER + i64(move) + 1) % _PRIME
        if offer == node.offer:
            return
        node.is_certain = node.offer == _NO_OFFER
        node.offer = offer
        place = node.first
        while place != _NO_BRANCH:
            child = self._branches[place]
            child.odds = 0.0
            place = child.next
        moves = legal if len(legal) == 1 else self._assessor.candidates(state)
        odds = [1.0] if len(moves) == 1 else self._assessor.odds(state, moves)
        even = _EVEN_SHARE / float(len(moves))
        for number, move in enumerate(moves):
            self._child(node, move, seat).odds = even + (1.0 - _EVEN_SHARE) * odds[number]

    def _child(self, node: Branch, move: i64, seat: i64) -> Branch:
        place = node.first
        while place != _NO_BRANCH:
            child = self._branches[place]
            if child.move == move and child.seat == seat:
                return child
            place = child.next
        child = Branch(move, seat, node.first)
        node.first = len(self._branches)
        self._branches.append(child)
        return child

    def _most_promising(self, node: Branch, seat: i64) -> Branch:
        """By PUCT."""
        unjudged, reach = node.value_for(seat) - _DOUBT, _EXPLORATION * sqrt(node.tries)
        best, best_promise, place = node.first, -1.0, node.first
        while place != _NO_BRANCH:
            child = self._branches[place]
            promise = child.value_for(seat) if child.visits > 0.0 else unjudged
            promise += reach * child.odds / (1.0 + child.tries)
            if child.odds > 0.0 and promise > best_promise:
                best, best_promise = place, promise
            place = child.next
        return self._branches[best]

    def _back_up(self, path: list[Branch], share: float) -> None:
        """Where the worlds differ, the best reply may not be there, so only the mean counts."""
        for node in reversed(path):
            node.visits += 1.0
            node.total += share
            mean = node.total / node.visits
            node.minimax = self._best_reply(node, mean) if node.is_certain else mean
            node.value = mean + _MINIMAX_SHARE * (node.minimax - mean)

    def _best_reply(self, node: Branch, if_none: float) -> float:
        best, is_first, place = if_none, True, node.first
        while place != _NO_BRANCH:
            child = self._branches[place]
            if child.visits > 0.0 and (is_first or (child.minimax > best) == (child.seat == 0)):
                best, is_first = child.minimax, False
            place = child.next
        return best
