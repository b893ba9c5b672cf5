"""Plays every game for a few seconds, so that the C compiler can learn where the time goes.

It runs in a folder that holds an instrumented `conjury`, with none of the project's libraries
installed. Code that it never reaches is optimised for size, so it tries a little of everything.
"""

import pkgutil
import sys
from collections.abc import Iterator
from itertools import combinations

from engine_sources import project_settings

sys.path.insert(0, "")  # ahead of any Conjury that is installed

import conjury
from conjury.bots.core.decisions import FAVOURITE, Decisions
from conjury.bots.core.guided_tree import GuidedTree
from conjury.bots.core.self_play import PolicyPractice, Practice
from conjury.engine import Game, Json, Rng, State
from conjury.engine.box import Box
from conjury.engine.core.assessor import Assessor
from conjury.engine.core.batch import BatchBuffer
from conjury.engine.core.observation import ObservationBuffer, Observer
from conjury.engine.core.rng import seeded
from conjury.engine.options import Choices

DRAWS = 24  # of a preset that draws its options
USUAL_SHARE = 12


def setups(box: Box, rng: Rng) -> Iterator[tuple[Json, int]]:
    """Options, each with its share of the work. The usual ways to play get the most."""
    yield {}, USUAL_SHARE
    if box.edition:
        yield box.for_people({}), USUAL_SHARE
    yield box.for_people({"players": min(4, box.players.high)}), 3
    for preset in box.presets:
        if preset.draws:
            for draw in range(DRAWS):
                players = 2 + draw % 3
                yield {"players": players, **preset.options(players, rng)}, 1
        else:
            yield preset.options(2, rng), USUAL_SHARE
    for option in box.options:
        if isinstance(option, Choices) and not box.presets:
            for chosen in combinations(option.choices, len(option.default)):
                yield box.for_people({option.name: chosen}), 1


def positions(game: Game, level: str, moves: int, rng: Rng) -> Iterator[State]:
    """The position before each of so many moves, in game after game."""
    bot, state = conjury.bot(level, rng.word()), game.start(rng.word())
    for _ in range(moves):
        if state.is_over():
            state = game.start(rng.word())
        yield state
        if level == "random":
            state.apply(rng.pick(state.legal_moves()))
        else:
            state.apply(bot.choose(state.seen_by(state.to_move())), lambda event, state: None)


def observe(game: Game, observer: Observer, moves: int, rng: Rng) -> None:
    """As the learning environments do: one game at a time, and in a batch."""
    single = ObservationBuffer(observer)
    for state in positions(game, "random", moves, rng):
        single.write(state, state.to_move())
        batch, chosen = BatchBuffer(observer, 1, 1), [state.random_move(rng)]
        batch.write(0, state)
        batch.first_refused(chosen)
        BatchBuffer(observer, 1, 1).advance([state.clone()], chosen, 0)


def practise(game: Game, assessor: Assessor, games: int, rng: Rng) -> None:
    """As `master` does, with dice in place of its network."""
    practice = Practice(game, assessor, [rng.word() for _ in range(games)], 1.0, rng)
    while (leaves := practice.play_on()).seats:
        practice.choose([rng.fraction() for _ in leaves.seats])
    if assessor.observer is not None:
        seeds = [rng.word() for _ in range(30 * games)]
        taught = PolicyPractice(game, assessor, seeds, 0.5, rng)
        while (decisions := taught.play_on()).count:
            taught.choose(quick_moves(decisions))
        while waiting := taught.leaves.decisions():
            taught.leaves.choose(quick_moves(waiting))


def grow_trees(game: Game, assessor: Assessor, batches: int, rng: Rng) -> None:
    for ply, state in enumerate(positions(game, "medium", 200, rng)):
        if ply % 20 == 0 and assessor.wants_tree(state):
            tree = GuidedTree(state.seen_by(state.to_move()).knowledge, assessor, rng)
            for _ in range(batches):
                tree.learn([rng.fraction() for _ in tree.grow(32)])


def quick_moves(decisions: Decisions) -> list[int]:
    width = len(decisions.masks) // decisions.count
    return [decisions.masks.index(FAVOURITE, row * width) % width for row in range(decisions.count)]


def exercise(box: Box, game: Game, share: int, rng: Rng) -> None:
    for _ in positions(game, "random", 3000 * share, rng):
        pass
    if box.observer:
        observe(game, box.observer(game), 1500 * share, rng)
    if box.assessor:
        assessor = box.assessor(game)
        practise(game, assessor, share, rng)
        grow_trees(game, assessor, share, rng)
    searchers = [
        conjury.bot("ismcts", rng.word(), iterations=30 * share),
        conjury.bot("hard", rng.word(), iterations=10 * share),
    ]
    for ply, state in enumerate(positions(game, "medium", 200, rng)):
        state.view(state.to_move())
        if ply % 20 == 0:
            for bot in searchers:
                bot.choose(state.seen_by(state.to_move()))


def boxes() -> list[Box]:
    """Read from pyproject.toml, since the entry points are not yet installed."""
    names = project_settings()["project"]["entry-points"]["conjury.games"].values()
    return [pkgutil.resolve_name(name) for name in names]


def main() -> None:
    rng = seeded(0)
    for box in boxes():
        for options, share in setups(box, rng):
            exercise(box, box.open(options), share, rng)


if __name__ == "__main__":
    main()
