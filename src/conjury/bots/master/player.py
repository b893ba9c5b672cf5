"""The bot of the level `master`. NumPy is imported only once one is made."""

import os
import warnings
from typing import TYPE_CHECKING

from conjury.bots.core.halving import Halving
from conjury.bots.players import SearchBot, favourite_first
from conjury.bots.search_result import Evidence
from conjury.engine import Game, Knowledge, Perspective, Rng, State, Strategy
from conjury.engine.core.deadline import Deadline

if TYPE_CHECKING:
    from conjury.bots.master.judge import Judge


class PlaysAsHard(UserWarning):
    """No model fits the game's options and cards."""


def master_note(game: Game) -> str:
    """Why `master` plays this game as `hard`, in a sentence. Empty if a model ships for it."""
    from conjury.bots.master.shelf import shipped_judge

    found = shipped_judge(game)
    return found if isinstance(found, str) else ""


class MasterBot(SearchBot):
    """`hard`, but with a model's judgement wherever the game's assessor asks for it."""

    def __init__(
        self,
        rng: Rng,
        usual: int,
        iterations: int | None,
        seconds: float | None,
        model: str | os.PathLike[str] | None,
    ) -> None:
        from conjury.bots.master.shelf import NamedModel

        super().__init__(rng, True, usual, iterations, seconds)
        self._model = None if model is None else NamedModel(model)
        self._judge: Judge | None = None

    def prepare(self, game: Game) -> None:
        """Find the model now, and not at the first move. One that does not fit is refused."""
        from conjury.bots.master.shelf import shipped_judge

        found = shipped_judge(game) if self._model is None else self._model.judge(game)
        if isinstance(found, str):
            warnings.warn(found, PlaysAsHard, stacklevel=1)
        self._judge = None if isinstance(found, str) else found

    def __getstate__(self) -> dict[str, object]:
        return {**vars(self), "_judge": None}

    def _decide(self, perspective: Perspective) -> tuple[int, Evidence]:
        self.prepare(perspective.game)
        return super()._decide(perspective)

    def _candidates(self, strategy: Strategy, world: State) -> list[int]:
        judge = self._judge_for(world)
        return (strategy if judge is None else judge.assessor).candidates(world)

    def _judge_for(self, world: State) -> "Judge | None":
        """Unless the position is left to `hard`."""
        judge = self._judge
        if judge is not None and (_wants_tree(judge, world) or judge.assessor.depths(world)):
            return judge
        return None

    def _think(
        self,
        knowledge: Knowledge,
        strategy: Strategy,
        world: State,
        candidates: list[int],
        iterations: int | None,
        deadline: Deadline,
    ) -> tuple[int, Evidence]:
        from conjury.bots.master.search import race
        from conjury.bots.master.tree_search import grow_tree

        if (judge := self._judge_for(world)) is None:
            return super()._think(knowledge, strategy, world, candidates, iterations, deadline)
        if not _wants_tree(judge, world):
            ranked = favourite_first(candidates, strategy, world, self.rng)
            tally = Halving(ranked, judge.assessor.bonuses(world, candidates))
            depths = judge.assessor.depths(world)
            return race(judge, knowledge, tally, depths, self.rng, iterations, deadline), tally
        tree = grow_tree(judge, knowledge, self.rng, iterations, deadline)
        if (move := tree.best_move()) is None:
            return strategy.rule_of_thumb(world, self.rng), "advice"
        return move, tree


def _wants_tree(judge: "Judge", world: State) -> bool:
    return world.game.players == 2 and judge.assessor.wants_tree(world)
