"""Growing a guided tree, with a network to judge its leaves, until the budget is used."""

from contextlib import suppress
from math import inf

from conjury.bots.core.guided_tree import GuidedTree
from conjury.bots.master.judge import Judge
from conjury.engine import Knowledge, Rng
from conjury.engine.core.deadline import Deadline
from conjury.engine.errors import OutOfTime

# A batch is chosen before any of it is judged, so it stays a small share of the tree.
_SMALLEST_BATCH, _LARGEST_BATCH = 16, 64
_BATCHES_A_TREE = 12


def grow_tree(
    judge: Judge, knowledge: Knowledge, rng: Rng, iterations: int | None, deadline: Deadline
) -> GuidedTree:
    """An iteration is one leaf."""
    tree = GuidedTree(knowledge, judge.assessor, rng)
    allowed = inf if iterations is None else iterations
    done, began = 0, deadline.spent()
    left = allowed if began < deadline.seconds else 0
    with suppress(OutOfTime):
        while left >= 1:
            usual = max(_SMALLEST_BATCH, done // _BATCHES_A_TREE)
            batch = int(min(usual, _LARGEST_BATCH, left))
            if positions := tree.grow(batch):
                tree.learn(judge.chances(judge.inputs(positions))[:, 0].tolist())
            done, spent = done + batch, deadline.spent()
            at_this_pace = done * (deadline.seconds - spent) / max(spent - began, 1e-9)
            left = min(allowed - done, at_this_pace)
    return tree
