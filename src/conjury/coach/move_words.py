"""Moves and chances as a player reads them: whole gestures, and no notation."""

from collections.abc import Sequence
from time import thread_time

from conjury.engine import Perspective
from conjury.engine.catalog import find_box
from conjury.engine.core.deadline import Deadline
from conjury.engine.core.rng import seeded
from conjury.engine.errors import OutOfTime
from conjury.engine.player_names import PlayerNames
from conjury.engine.presenter import Gesture

_REHEARSALS = 60
_MOST_SECONDS = 1.0  # of processor time for one line, far more than an ordinary one takes


def percent(chance: float) -> str:
    """`71%`. An estimate never claims to be certain."""
    whole = round(100 * chance)
    return "under 1%" if whole < 1 else "over 99%" if whole > 99 else f"{whole}%"


class MoveWords:
    """Words for the moves of the seat to move, from what that seat knows."""

    def __init__(self, seen: Perspective, cast: PlayerNames) -> None:
        self._seen = seen
        self._cast = cast
        self._view = seen.view()
        self._presenter = find_box(seen.game.name).presenter(seen.game)
        self._gestures = self._presenter.offer(seen, self._view, cast, frozenset()).gestures

    def completed(self, move: int) -> Gesture:
        """The gesture that begins with the move, and goes on as the playouts would."""
        game, world, rng = self._seen.game, self._seen.sample(0), seeded(0)
        strategy, made = game.strategy(), [game.move_name(move)]
        while any(len(gesture.moves) > len(made) for gesture in self._starting_with(made)):
            world.play(made[-1])
            if world.to_move() != self._seen.seat:
                break
            made.append(game.move_name(strategy.rule_of_thumb(world, rng)))
        return self.made(made)

    def made(self, moves: Sequence[str]) -> Gesture:
        """The longest gesture with which `moves` begin, or else one that begins as they do."""
        fitting = [g for g in self._gestures if list(g.moves) == list(moves[: len(g.moves)])]
        if fitting:
            return max(fitting, key=lambda gesture: len(gesture.moves))
        return next(iter(self._starting_with(moves[:1])), Gesture("", moves[:1]))

    def label(self, gesture: Gesture) -> str:
        """A button's label may lean on the clicks before it. This one stands alone."""
        namesakes = [other for other in self._gestures if other.label == gesture.label]
        if len(gesture.moves) > 1 and all(other.moves == gesture.moves for other in namesakes):
            return gesture.label
        return ". ".join(self._presenter.label(m, self._view, self._cast) for m in gesture.moves)

    def line(self, gesture: Gesture) -> str:
        worlds = [self._seen.sample(number) for number in range(_REHEARSALS)]
        explain = find_box(self._seen.game.name).coaching.explain
        deadline = Deadline(_MOST_SECONDS, clock=thread_time)
        for world in worlds:
            world.deadline = deadline
        try:
            return explain(self._presenter, worlds, gesture.moves, self._cast)
        except OutOfTime:
            return "What it brings takes too long to work out."

    def situation(self) -> str:
        """It names every player, since anyone may read it."""
        situation = find_box(self._seen.game.name).coaching.situation
        return situation(self._presenter, self._view, PlayerNames(self._cast.names))

    def _starting_with(self, moves: Sequence[str]) -> list[Gesture]:
        return [g for g in self._gestures if list(g.moves[: len(moves)]) == list(moves)]
