"""Judges one decision of a game. It is handed perspectives, and never the state."""

from dataclasses import dataclass, replace

from conjury.coach.findings import Choice, Mistake, grade_of
from conjury.coach.trials import NO_MOVE, Trials
from conjury.coach.weighing import Estimate, Tally, candidates
from conjury.coach.wording import Wording
from conjury.engine import Perspective
from conjury.engine.core.rng import seeded
from conjury.engine.player_names import PlayerNames

# Worlds, before the game's effort scales them.
_SCREENING = (100, 150, 250)
_MEASURING = (500, 800)
_CONFIRMING = (500, 1000, 1000)
_RATING = 1000
_RETRYING = (50, 400)

_PRECISE = 0.008  # a standard error at which sampling stops
_SURE = 3.0  # standard errors by which a loss must clear `_TRIFLE`
_TRIFLE = 0.02


@dataclass(frozen=True)
class Finding:
    """`gains` has, for each seat, what the move by `seat` brought beside steady play, which is the
    playouts' own. It is empty where there was nothing to weigh, and `chances` off the graph."""

    ply: int
    chances: tuple[float, ...]
    seat: int | None = None
    gains: tuple[Estimate, ...] = ()
    mistake: Mistake | None = None


@dataclass(frozen=True, kw_only=True)
class Job:
    """Call it, in any process, to rate the position after `ply` moves and judge the next.

    `made` has that move and the ones that its seat went on to make. With none, nothing is judged.
    A position that is not `graphed` is rated only if the move is a mistake.
    """

    ply: int
    perspectives: tuple[Perspective, ...]
    made: tuple[str, ...]
    graphed: bool
    names: tuple[str, ...]
    when: str
    seed: int
    effort: float

    def __call__(self) -> Finding:
        chances: dict[int, float] = {}
        finding = Finding(self.ply, ())
        for seat, seen in enumerate(self.perspectives):
            if self.made and seen.legal_moves():
                chance, finding = self._judge(self._trials(seat), seat)
                if chance is not None:
                    chances[seat] = chance
        if not self.graphed and finding.mistake is None:
            return finding
        seats = range(len(self.perspectives))
        rated = [chances[seat] if seat in chances else self._rating(seat) for seat in seats]
        return replace(finding, chances=tuple(round(chance, 4) for chance in rated))

    def _trials(self, seat: int) -> Trials:
        rng = seeded((self.seed << 48) + (self.ply << 16) + seat)
        return Trials(self.perspectives[seat], rng, self.effort)

    def _rating(self, seat: int) -> float:
        trials = self._trials(seat)
        trials.prove([NO_MOVE])
        tally = Tally(trials, seat, [NO_MOVE])
        tally.add([NO_MOVE], 2 * _RATING // len(self.perspectives))
        return tally.chance(NO_MOVE).mean

    def _judge(self, trials: Trials, seat: int) -> tuple[float | None, Finding]:
        """The mover's chance with the best move, if that got measured, and what else was found.

        Screening picks the rival to the move. Fresh worlds then measure the gap, which the
        screening's own would overstate: its winner is partly the move with the best luck.
        """
        played, seats = trials.world.game.parse_move(self.made[0]), range(len(self.names))
        field = [played, *(move for move in candidates(trials) if move != played)]
        if len(field) == 1 or trials.strategy.is_guess(trials.world):
            return None, Finding(self.ply, ())
        steady = trials.steady()
        trials.prove([steady, *field])
        best = Tally(trials, seat, field).race(field, _SCREENING)[0]
        if best == played == steady:
            return None, Finding(self.ply, (), seat, (Estimate(0.0, 0.0, 1),) * len(seats))
        trials.replant()
        measured = list(dict.fromkeys([played, best, steady]))
        tally = Tally(trials, seat, measured)
        for worlds in _MEASURING:
            tally.add(measured, worlds)
            if tally.lead(played, steady).error < _PRECISE:
                break
        for worlds in _CONFIRMING:
            if _is_settled(tally.lead(best, played), trials.least_loss):
                break
            tally.add([best, played], worlds)
        is_mistake = is_beyond_noise(tally.lead(best, played), trials.least_loss)
        mistake = self._mistake(trials, tally, seat, best) if is_mistake else None
        gains = tuple(tally.lead(played, steady, whose) for whose in seats)
        chance = max(tally.chance(move).mean for move in (played, best))
        return chance, Finding(self.ply, (), seat, gains, mistake)

    def _mistake(self, trials: Trials, tally: Tally, seat: int, best: int) -> Mistake:
        seen = self.perspectives[seat]
        played = seen.game.parse_move(self.made[0])
        wording = Wording(seen, PlayerNames(self.names, seat))
        loss, better = tally.lead(best, played), wording.completed(best)
        return Mistake(
            ply=self.ply,
            seat=seat,
            move=self.made[0],
            better=seen.game.move_name(best),
            loss=round(loss.mean, 4),
            margin=round(loss.margin, 4),
            grade=grade_of(loss.mean),
            chance=round(tally.chance(played).mean, 4),
            better_chance=round(tally.chance(best).mean, 4),
            when=wording.situation() or self.when,
            label=wording.label(wording.made(self.made)),
            better_label=wording.label(better),
            better_line=wording.line(better),
            better_moves=tuple(better.moves),
            choices=_choices(trials, tally, seen, best, played),
        )


def _is_settled(loss: Estimate, least: float) -> bool:
    is_clear = is_beyond_noise(loss, least) and loss.margin < loss.mean / 4
    return is_clear or loss.mean + loss.margin < least or loss.error < _PRECISE


def is_beyond_noise(loss: Estimate, least: float) -> bool:
    """A few worlds may all agree by chance, so the error is widened by what one could change."""
    return loss.mean >= least and loss.mean - _SURE * (loss.error + 1 / loss.worlds) > _TRIFLE


def _choices(
    trials: Trials, confirmed: Tally, seen: Perspective, best: int, played: int
) -> tuple[Choice, ...]:
    """Every legal move beside the best, so that another try can be answered at once."""
    assert seen.seat is not None
    legal, top = seen.legal_moves(), confirmed.chance(best).mean
    trials.prove(legal)
    tally = Tally(trials, seen.seat, legal)
    close, least = legal, trials.least_loss
    for worlds in _RETRYING:
        tally.add(close, worlds)
        losses = {move: tally.lead(best, move) for move in close}
        close = [move for move, loss in losses.items() if loss.mean - loss.margin < least]
    choices = []
    for move in legal:
        loss = (confirmed if move == played else tally).lead(best, move)
        fine = move != played and loss.mean < least
        chance = min(1.0, max(0.0, top - max(0.0, loss.mean)))
        choices.append(Choice(seen.game.move_name(move), round(chance, 4), fine))
    return tuple(choices)
