"""One game between bots. It depends on its seed and nothing else."""

from dataclasses import dataclass

from conjury.bots import Bot
from conjury.engine import Game
from conjury.engine.survey import Survey, Watch
from conjury.lab.entrants import bot_seed, checked_move, make_bot


@dataclass(frozen=True)
class Lineup:
    """`names` has a bot for each seat. They move round by one with each seed."""

    names: tuple[str, ...]
    seconds: float | None = None
    iterations: int | None = None

    def seating(self, seed: int) -> tuple[str, ...]:
        turn = seed % len(self.names)
        return self.names[turn:] + self.names[:turn]

    def bots(self, seed: int) -> list[Bot]:
        return [
            make_bot(name, bot_seed(seed, 0, seat), self.seconds, self.iterations)
            for seat, name in enumerate(self.seating(seed))
        ]


@dataclass(slots=True)
class PlayedGame:
    seed: int
    watch: Watch
    scores: list[int]
    wins: list[float]
    ending: str


def play(game: Game, survey: Survey, players: Lineup, seed: int) -> PlayedGame:
    """No bot is asked for a forced move."""
    bots, names, state = players.bots(seed), players.seating(seed), game.start(seed)
    watch, watched = survey.watch(state), survey.watched
    moves: list[int] = []
    while (seat := state.to_move()) is not None:
        legal = state.current_moves()
        if len(legal) == 1:
            move = legal[0]
        else:
            move = checked_move(bots[seat], state.seen_by(seat), state, names[seat], seed)
        if move in watched:
            watch.before(state, seat, move)
        moves.append(move)
        state.advance(move)
    watch.finish(state, moves)
    return PlayedGame(seed, watch, state.scores(), state.returns(), state.ending)
