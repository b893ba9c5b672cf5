"""What a search found out about each move."""

from dataclasses import dataclass, field
from typing import Literal

from conjury.bots.core.flat import FlatSearch
from conjury.bots.core.halving import Halving
from conjury.bots.core.ismcts import Search
from conjury.engine.core.strategy import Solver

Unsearched = Literal["forced", "guess", "advice"]
Evidence = Search | FlatSearch | Halving | Solver | Unsearched


@dataclass(frozen=True)
class SearchResult:
    """The move that `choose` would make, and how the search came to it.

    `visits` and `policy` have every legal move. `values` has the moves that were played out or
    proved, each with its mean reward, from 0 to 1, for the seat to move.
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
    if isinstance(evidence, FlatSearch | Halving):
        visits |= evidence.visits
        rewards = evidence.rewards
    else:
        visits |= {child.move: child.visits for child in evidence.root.children}
        rewards = {child.move: child.reward for child in evidence.root.children}
    values = {each: rewards[each] / count for each, count in visits.items() if count}
    if not values:
        return SearchResult(move, "advice", visits)
    return SearchResult(move, "tree" if isinstance(evidence, Search) else "flat", visits, values)
