from importlib.resources import files
from pathlib import Path

from conjury.bots.core.decisions import Decisions
from conjury.engine.catalog import find_box
from conjury.engine.core.rng import seeded


def shipped_file(game):
    return min(Path(str(files(find_box(game).package)), "models").iterdir())


def late_error(judge, games):
    """The mean squared error of the chances two stages before the end."""
    assessor, rng, positions, results = judge.assessor, seeded(0), [], []
    for seed in range(games):
        state, stage, described = judge.subject.game.start(seed), None, []
        while not state.is_over():
            if stage != (stage := assessor.stage(state)):
                described.append(assessor.describe(state))
            state.apply(assessor.quick_move(state, rng))
        positions.append(described[-2:][0])
        results.append(state.returns())
    return ((judge.chances(judge.inputs(positions)) - results) ** 2).mean()


def policy_moves(judge, states):
    waiting = Decisions(judge.assessor)
    for state in states:
        waiting.add(state, seeded(0))
    return judge.policy.choose(waiting)
