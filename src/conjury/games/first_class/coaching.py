"""What the coach needs to know of First Class."""

from collections.abc import Sequence
from math import sqrt

from conjury.engine import Game, Json, Rng, State
from conjury.engine.coaching import Coaching
from conjury.engine.player_names import PlayerNames
from conjury.engine.presenter import Presenter
from conjury.games.first_class.bots.chances import final_chances
from conjury.games.first_class.rules.state import ROUNDS, TURNS_EACH, FirstClassState
from conjury.games.first_class.table.explanations import MoveExplainer
from conjury.games.first_class.table.presenter import FirstClassPresenter

# A playout's final lead counts as 73% of a win if it is this many points, times the root of the
# turns that were left: real players stray from the playouts a little in each of their turns.
STRAYING = 5.0
_SCORING_TURNS = 0.1  # what the last scoring leaves to decide


def judge(seat: int, root: State, leaf: State, rewards: list[float]) -> list[float] | None:
    """Playouts run to the end, which foretells a game far better than weighing the boards."""
    if not leaf.is_over():
        return None
    assert isinstance(leaf, FirstClassState)
    return final_chances(leaf, STRAYING * sqrt(turns_left(root)))


def turns_left(state: State) -> float:
    """For each player."""
    assert isinstance(state, FirstClassState)
    later = TURNS_EACH * (ROUNDS - state.round)
    now = 0 if state.phase == "scoring" else TURNS_EACH - state.turns_done / len(state.boards)
    return max(_SCORING_TURNS, later + now)


def least_loss(game: Game) -> float:
    """Within a round all playouts go much the same way, so their quirks do not average out."""
    return 0.08


def steady_move(state: State, rng: Rng) -> int:
    return state.game.strategy().rule_of_thumb(state, rng)


def situation(presenter: Presenter, view: Json, cast: PlayerNames) -> str:
    if view["phase"] == "draft":
        return "Before round 1"
    if view["phase"] == "scoring":
        return f"Scoring after round {view['round']}"
    return f"Round {view['round']}, turn {view['turns_done'] // len(view['boards']) + 1}"


def explain(
    presenter: Presenter, worlds: Sequence[State], moves: Sequence[str], cast: PlayerNames
) -> str:
    """No line depends on a hidden card, so one world will do."""
    assert isinstance(presenter, FirstClassPresenter)
    assert isinstance(worlds[0], FirstClassState)
    return MoveExplainer(presenter, worlds[0], moves, cast).line()


COACHING = Coaching(
    judge=judge,
    steady_move=steady_move,
    explain=explain,
    least_loss=least_loss,
    situation=situation,
)
