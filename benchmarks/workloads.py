"""The games that the benchmarks play, and the engine's work that they time.

As a script, `workloads.py GAME WORK FIRST COUNT` times one sample in whichever Conjury it imports.
That may be an earlier release, so this file uses only the public names that every release has.
"""

import json
import sys
from collections.abc import Callable
from random import Random
from time import process_time

import conjury

GAMES = {
    "wands": "Wands",
    "claim": "Base Claim",
    "magic": "Claim with Magic and artifacts",
    "first-class": "First Class",
}
ITERATIONS = 1000

_BASE_FACTIONS = ["goblin", "knight", "undead", "dwarf", "doppelganger", "dragon", "troll"]


def load(name: str, players: int = 2) -> conjury.Game:
    if name == "claim":
        factions = _BASE_FACTIONS[: 5 if players == 2 else 7]
        return conjury.load("claim", players=players, factions=factions, artifacts=False)
    if name == "magic":
        return conjury.load("claim", players=players, artifacts=True)
    return conjury.load(name, players=players)


def random_games(game: conjury.Game, seeds: range, choice: Callable | None = None) -> int:
    """Whole random games from a plain Python loop, counted in decisions."""
    choice, decisions = choice or Random(seeds.start).choice, 0
    for seed in seeds:
        state = game.start(seed)
        while not state.is_over():
            state.apply(choice(state.legal_moves()))
            decisions += 1
    return decisions


def searches(game: conjury.Game, seeds: range) -> int:
    """`ismcts` at each deal's first choice, where playouts are longest, counted in iterations."""
    for seed in seeds:
        state = game.start(seed)
        # A bot searches neither a forced move nor a pure guess.
        while len(state.legal_moves()) == 1 or game.strategy().is_guess(state):
            state.apply(state.legal_moves()[0])
        conjury.bot("ismcts", seed, iterations=ITERATIONS).choose(state.seen_by(state.to_move()))
    return ITERATIONS * len(seeds)


WORK = {"decisions": random_games, "ismcts iterations": searches}


def _sample(name: str, work: str, first: int, count: int) -> dict[str, object]:
    game = load(name)
    random_games(game, range(10))  # pays for imports and caches
    conjury.bot("ismcts", 0, iterations=10).choose(game.start(0).seen_by(game.start(0).to_move()))
    began = process_time()
    done = WORK[work](game, range(first, first + count))
    return {"done": done, "seconds": process_time() - began, "compiled": conjury.COMPILED}


if __name__ == "__main__":
    print(json.dumps(_sample(sys.argv[1], sys.argv[2], int(sys.argv[3]), int(sys.argv[4]))))
