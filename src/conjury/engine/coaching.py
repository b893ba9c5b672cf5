"""What a game may tell the coach, and what holds if it does not."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from conjury.engine import Game, Json, Rng, State
from conjury.engine.player_names import PlayerNames
from conjury.engine.presenter import Presenter

INACCURACY = 0.05  # the least loss of chance that is worth a word


def _play_on(seat: int, root: State, leaf: State, rewards: list[float]) -> list[float] | None:
    return None


def _unknown_move(state: State, rng: Rng) -> int | None:
    return None


def _never(state: State) -> bool:
    return False


def _alone(game: Game) -> int:
    return 1


def _usual_loss(game: Game) -> float:
    return INACCURACY


def _no_words(presenter: Presenter, view: Json, cast: PlayerNames) -> str:
    return ""


def _by_scores(
    presenter: Presenter, worlds: Sequence[State], moves: Sequence[str], cast: PlayerNames
) -> str:
    """What the moves do in every one of the worlds, as far as the engine can tell."""
    before = worlds[0].scores()
    for world in worlds:
        for move in moves:
            world.play(move)
    first = worlds[0]
    if any((w.scores(), w.winners) != (first.scores(), first.winners) for w in worlds):
        return "What it brings depends on hidden cards."
    if first.is_over():
        return f"It ends the game. {cast.victory(first.winners)}"
    noun = presenter.score_name.lower()
    changes = [
        f"{cast.whose(seat, opening=True)} {noun} goes from {old} to {new}."
        for seat, (old, new) in enumerate(zip(before, first.scores(), strict=True))
        if old != new
    ]
    return " ".join(changes) or f"Nobody's {noun} changes yet."


@dataclass(frozen=True)
class Coaching:
    """A game's `Box.coaching`. Each field is a function that the game may replace.

    `judge(seat, root, leaf, rewards)` turns the rewards of a playout from `root`, a sample of what
    `seat` knows, to `leaf` into chances, or asks with `None` for the real result, playing on.
    `steady_move(state, rng)` is the move that a playout would make, if the game can name it.
    `partners(game)` is how many seats win together. `explain(presenter, worlds, moves, cast)` says
    in a line what a gesture does; the worlds are samples, which it may use up. It names the mover
    through `cast`, since the reader may be an onlooker.
    `least_loss(game)` is the smallest loss of chance that the playouts can be trusted with.
    `situation(presenter, view, cast)` reminds the mover of a decision, in a few words.
    `asks_master(state)` has `master`'s model judge a position, if one fits, in place of `judge`.
    """

    judge: Callable[[int, State, State, list[float]], list[float] | None] = _play_on
    steady_move: Callable[[State, Rng], int | None] = _unknown_move
    partners: Callable[[Game], int] = _alone
    explain: Callable[[Presenter, Sequence[State], Sequence[str], PlayerNames], str] = _by_scores
    least_loss: Callable[[Game], float] = _usual_loss
    situation: Callable[[Presenter, Json, PlayerNames], str] = _no_words
    asks_master: Callable[[State], bool] = _never
