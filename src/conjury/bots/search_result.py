"""What a search found out about each move."""

from dataclasses import dataclass, field
from typing import Literal

from conjury.bots.core.guided_tree import GuidedTree
from conjury.bots.core.halving import Halving
from conjury.bots.core.ismcts import Search
from conjury.engine.core.strategy import Solver

Unsearched = Literal["forced", "guess", "advice"]
Evidence = Search | GuidedTree | Halving | Solver | Unsearched


@dataclass(frozen=True)
class SearchResult:
    """The move that `choose` would make, and how the search came to it.

    `visits` and `policy` have every legal move. `values` has the moves that were played out or
    proved, each with its worth, from 0 to 1, for the seat to move.
    """

    move: int
    method: Literal["tree", "flat", "solved"] | Unsearched
    visits: dict[int, int]
    values: dict[int, float] = field(default_factory=dict)

    @property
    def value(self) -> float | None:
        """The value of `move`, if it has one."""
        return self.values.get(self.move)

    @property
    def policy(self) -> dict[int, float]:
        """Each move's share of the visits. With none, `move` has it all, unless it is a guess."""
        if total := sum(self.visits.values()):
            return {move: visits / total for move, visits in self.visits.items()}
        if self.method == "guess":
            return dict.fromkeys(self.visits, 1 / len(self.visits))
        return {move: float(move == self.move) for move in self.visits}


def summarise(move: int, legal: list[int], evidence: Evidence) -> SearchResult:
    visits = dict.fromkeys(legal, 0)
    if isinstance(evidence, str):
        return SearchResult(move, evidence, visits)
    if isinstance(evidence, Solver):
        value = evidence.value()
        return SearchResult(move, "solved", visits, {} if value is None else {move: value})
    found = {each: (count, value) for each, count, value in _findings(evidence) if count}
    if not found:
        return SearchResult(move, "advice", visits)
    visits |= {each: count for each, (count, _) in found.items()}
    values = {each: found[each][1] for each in visits if each in found}
    return SearchResult(move, "flat" if isinstance(evidence, Halving) else "tree", visits, values)


def _findings(search: Search | GuidedTree | Halving) -> list[tuple[int, int, float]]:
    """Each move, with its visits and its value."""
    if isinstance(search, GuidedTree):
        return [(b.move, int(b.visits), b.value_for(b.seat)) for b in search.first_moves()]
    if isinstance(search, Search):
        return [(n.move, n.visits, n.reward / max(1, int(n.visits))) for n in search.root.children]
    return [(move, n, search.rewards[move] / max(1, n)) for move, n in search.visits.items()]
