"""Judges one decision of a game. It is handed perspectives, and never the state."""

from contextlib import suppress
from dataclasses import dataclass, replace
from math import inf

from conjury.bots.core.leaves import NO_MOVE
from conjury.coach.comparison import MoveComparison
from conjury.coach.move_words import MoveWords
from conjury.coach.playouts import Playouts
from conjury.coach.review_result import Mistake, RatedMove, grade_of
from conjury.engine import Perspective
from conjury.engine.core.deadline import Deadline
from conjury.engine.core.rng import seeded
from conjury.engine.errors import OutOfTime
from conjury.engine.intervals import SampleMean
from conjury.engine.player_names import PlayerNames

# Worlds, before the game's effort scales them.
_SCREENING = (100, 150, 250)
_MEASURING = (500, 800)
_CONFIRMING = (500, 1000, 1000)
_RATING = 1000
_RETRYING = (50, 400)

# Moves that one job may make, times its effort. Below the least scale, worlds get no fewer.
_MOST_MOVES = 12_000_000
_LEAST_SCALE = 0.25
_JUDGING_SHARE = 0.75  # the rest is for the seats' chances

_PRECISE = 0.008  # a standard error at which sampling stops
_SURE = 3.0  # standard errors by which a loss must clear `_TRIFLE`
_TRIFLE = 0.02


@dataclass(frozen=True)
class JobResult:
    """`gains` has, for each seat, what the move by `seat` brought beside steady play, which is the
    playouts' own. It is empty where there was nothing to weigh, and `chances` off the graph."""

    ply: int
    chances: tuple[float, ...]
    seat: int | None = None
    gains: tuple[SampleMean, ...] = ()
    mistake: Mistake | None = None
    unjudged: bool = False  # the limits ran out before the move was judged
    unrated: bool = False  # or before some seat's chance was measured


@dataclass(frozen=True, kw_only=True)
class ReviewJob:
    """Call it, in any process, to rate the position after `ply` moves and judge the next.

    `made` has that move and the ones that its seat went on to make. With none, nothing is judged.
    A position that is not `graphed` is rated only if the move is a mistake. The job stops at a
    number of moves, which repeats on any machine, or else at `seconds`.
    """

    ply: int
    perspectives: tuple[Perspective, ...]
    made: tuple[str, ...]
    graphed: bool
    names: tuple[str, ...]
    when: str
    seed: int
    effort: float
    seconds: float = inf

    def __call__(self) -> JobResult:
        chances: dict[int, float] = {}
        result = JobResult(self.ply, ())
        for seat, seen in enumerate(self.perspectives):
            if self.made and seen.legal_moves():
                try:
                    chance, result = self._judge(self._playouts(seat, _JUDGING_SHARE), seat)
                except OutOfTime:
                    chance, result = None, replace(result, unjudged=True)
                if chance is not None:
                    chances[seat] = chance
        if not self.graphed and result.mistake is None:
            return result
        rated = []
        for seat in range(len(self.perspectives)):
            chance = chances.get(seat)
            if chance is None:
                chance, is_rated = self._rating(seat)
                result = result if is_rated else replace(result, unrated=True)
            rated.append(round(chance, 4))
        return replace(result, chances=tuple(rated))

    def _playouts(self, seat: int, share: float) -> Playouts:
        """`share` is how much of the job's limits they may use."""
        rng = seeded((self.seed << 48) + (self.ply << 16) + seat)
        moves = _MOST_MOVES * max(self.effort, _LEAST_SCALE)
        deadline = Deadline(share * self.seconds, share * moves)
        return Playouts(self.perspectives[seat], rng, self.effort, deadline)

    def _rating(self, seat: int) -> tuple[float, bool]:
        """The seat's chance, and whether it got measured. If not, it is an even share."""
        seats = len(self.perspectives)
        playouts = self._playouts(seat, (1 - _JUDGING_SHARE) / seats)
        playouts.prove([NO_MOVE])
        compared = MoveComparison(playouts, [NO_MOVE])
        with suppress(OutOfTime):
            compared.add([NO_MOVE], 2 * _RATING // seats)
        if not compared.is_measured():
            return playouts.even_share, False
        return compared.chance(NO_MOVE).mean, True

    def _judge(self, playouts: Playouts, seat: int) -> tuple[float | None, JobResult]:
        """The mover's chance with the best move, if that got measured, and what else was found.

        Screening picks the rival to the move. Fresh worlds then measure the gap, which the
        screening's own would overstate: its winner is partly the move with the best luck.
        """
        played, seats = playouts.world.game.parse_move(self.made[0]), range(len(self.names))
        field = [played, *(move for move in playouts.candidates() if move != played)]
        if len(field) == 1 or playouts.strategy.is_guess(playouts.world):
            return None, JobResult(self.ply, ())
        steady = playouts.steady()
        playouts.prove([steady, *field])
        screening = MoveComparison(playouts, field)
        screening.race(_SCREENING)
        best = screening.ranking()[0]
        if best == played == steady:
            return None, JobResult(self.ply, (), seat, (SampleMean(0.0, 0.0, 1),) * len(seats))
        playouts.forget_trees()
        measured = list(dict.fromkeys([played, best, steady]))
        compared = MoveComparison(playouts, measured)
        for worlds in _MEASURING:
            compared.add(measured, worlds)
            if compared.lead(played, steady).error < _PRECISE:
                break
        for worlds in _CONFIRMING:
            if _is_settled(compared.lead(best, played), playouts.least_loss):
                break
            compared.add([best, played], worlds)
        is_mistake = is_beyond_noise(compared.lead(best, played), playouts.least_loss)
        mistake = self._mistake(playouts, compared, seat, best) if is_mistake else None
        gains = tuple(compared.lead(played, steady, whose) for whose in seats)
        chance = max(compared.chance(move).mean for move in (played, best))
        return chance, JobResult(self.ply, (), seat, gains, mistake)

    def _mistake(
        self, playouts: Playouts, compared: MoveComparison, seat: int, best: int
    ) -> Mistake:
        seen = self.perspectives[seat]
        played = seen.game.parse_move(self.made[0])
        words = MoveWords(seen, PlayerNames(self.names, seat, onlooker=True))
        loss, better = compared.lead(best, played), words.completed(best)
        return Mistake(
            ply=self.ply,
            seat=seat,
            move=self.made[0],
            better=seen.game.move_name(best),
            loss=round(loss.mean, 4),
            margin=round(loss.margin, 4),
            grade=grade_of(loss.mean),
            chance=round(compared.chance(played).mean, 4),
            better_chance=round(compared.chance(best).mean, 4),
            when=words.situation() or self.when,
            label=words.label(words.made(self.made)),
            better_label=words.label(better),
            better_line=words.line(better),
            better_moves=tuple(better.moves),
            choices=_choices(playouts, compared, seen, best, played),
        )


def _is_settled(loss: SampleMean, least: float) -> bool:
    is_clear = is_beyond_noise(loss, least) and loss.margin < loss.mean / 4
    return is_clear or loss.mean + loss.margin < least or loss.error < _PRECISE


def is_beyond_noise(loss: SampleMean, least: float) -> bool:
    """A few worlds may all agree by chance, so the error is widened by what one could change."""
    return loss.mean >= least and loss.mean - _SURE * (loss.error + 1 / loss.count) > _TRIFLE


def _choices(
    playouts: Playouts, confirmed: MoveComparison, seen: Perspective, best: int, played: int
) -> tuple[RatedMove, ...]:
    """Every legal move beside the best, so that another try can be answered at once."""
    legal, top = seen.legal_moves(), confirmed.chance(best).mean
    playouts.prove(legal)
    compared = MoveComparison(playouts, legal)
    close, least = legal, playouts.least_loss
    for worlds in _RETRYING:
        compared.add(close, worlds)
        losses = {move: compared.lead(best, move) for move in close}
        close = [move for move, loss in losses.items() if loss.mean - loss.margin < least]
    choices = []
    for move in legal:
        loss = (confirmed if move == played else compared).lead(best, move)
        fine = move != played and loss.mean < least
        chance = min(1.0, max(0.0, top - max(0.0, loss.mean)))
        choices.append(RatedMove(seen.game.move_name(move), round(chance, 4), fine))
    return tuple(choices)
