"""Fits the weights of a game's rules of thumb by self-play, with a simple evolution strategy."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from random import Random

from conjury.engine import Game, Strategy
from conjury.engine.core.rng import seeded

# Seeds from here up are kept for measuring, so that no figure rests on a deal that was tuned on.
MEASURING_SEEDS = 1_000_000


def win_share(game: Game, challenger: Strategy, field: Strategy, seeds: Sequence[int]) -> float:
    """How one rule of thumb fares against a field of another, taking each seat in turn.

    For speed both see the true state, so they must be rules that read no hidden card.
    """
    wins = 0.0
    for number, seed in enumerate(seeds):
        seat = number % game.players
        state, rng = game.start(seed), seeded(seed).fork()
        while (decision := state.decision) is not None:
            strategy = challenger if decision.seat == seat else field
            state.advance(strategy.rule_of_thumb(state, rng))
        wins += state.returns()[seat]
    return wins / len(seeds)


def fit(
    game: Game,
    make: Callable[[Mapping[str, float]], Strategy],
    start: Mapping[str, float],
    *,
    generations: int = 20,
    trials: int = 40,
    games: int = 600,
    seed: int = 0,
) -> Iterator[dict[str, float]]:
    """The weights after each generation. `make` builds the strategy that has given weights.

    A trial nudges all the weights at once, both ways, and plays both against the current ones on
    the same deals. The weights then move towards the nudges that won more, and stay positive.
    """
    rng, weights = Random(seed), dict(start)
    for generation in range(generations):
        field = make(weights)
        nudges, leads = [], []
        for _ in range(trials):
            nudge = {name: rng.gauss(0, 0.15 + 0.3 * value) for name, value in weights.items()}
            seeds = rng.sample(range(MEASURING_SEEDS), games)
            up, down = (
                win_share(game, make(_moved(weights, nudge, way)), field, seeds) for way in (1, -1)
            )
            nudges.append(nudge)
            leads.append(up - down)
        # Steps shrink towards the end, so that the last weights hold little of the noise.
        pace = 2 * (1 - generation / generations) / (sum(map(abs, leads)) or 1)
        for nudge, lead in zip(nudges, leads, strict=True):
            weights = _moved(weights, nudge, pace * lead)
        yield weights


def _moved(weights: Mapping[str, float], nudge: dict[str, float], by: float) -> dict[str, float]:
    return {name: max(0.0, value + by * nudge[name]) for name, value in weights.items()}
