"""Judges one decision of a game. It is handed perspectives, and never the state."""

from dataclasses import dataclass, replace

from conjury.coach.findings import INACCURACY, Choice, Mistake, grade_of
from conjury.coach.trials import NO_MOVE, Trials
from conjury.coach.weighing import Estimate, Tally, candidates
from conjury.coach.wording import Wording
from conjury.engine import Perspective
from conjury.engine.core.rng import seeded
from conjury.engine.words import Cast

# Worlds, before the game's effort scales them.
_SCREENING = (100, 200, 400)
_MEASURING = 1600
_CONFIRMING = (800, 1600)
_RATING = 800
_RETRYING = 300

_PRECISE = 0.005  # a standard error at which confirming stops
_SURE = 3.0  # standard errors by which a loss must clear `_TRIFLE`
_TRIFLE = 0.02


@dataclass(frozen=True)
class Finding:
    """`gains` has, for each seat, what the move by `seat` brought beside steady play, which is the
    playouts' own. It is empty where there was nothing to weigh."""

    ply: int
    chances: tuple[float, ...]
    seat: int | None = None
    gains: tuple[Estimate, ...] = ()
    mistake: Mistake | None = None


@dataclass(frozen=True, kw_only=True)
class Job:
    """Call it, in any process, to rate the position after `ply` moves and judge the next.

    `made` has that move and the ones that its seat went on to make. With none, nothing is judged.
    """

    ply: int
    perspectives: tuple[Perspective, ...]
    made: tuple[str, ...]
    names: tuple[str, ...]
    when: str
    seed: int
    effort: float

    def __call__(self) -> Finding:
        chances, judged = [], Finding(self.ply, ())
        for seat, seen in enumerate(self.perspectives):
            trials = Trials(seen, seeded((self.seed << 48) + (self.ply << 16) + seat), self.effort)
            if self.made and seen.legal_moves():
                chance, judged = self._judge(trials, seat)
            else:
                trials.prove([NO_MOVE])
                chance = _rating(trials, seat, NO_MOVE, len(self.perspectives))
            chances.append(round(chance, 4))
        return replace(judged, chances=tuple(chances))

    def _judge(self, trials: Trials, seat: int) -> tuple[float, Finding]:
        """The mover's chance with the best move, and all else that there is to find.

        Screening picks the rival to the move. Fresh worlds then measure the gap, which the
        screening's own would overstate: its winner is partly the move with the best luck.
        """
        played = trials.world.game.parse_move(self.made[0])
        field = [played, *(move for move in candidates(trials) if move != played)]
        trials.prove([NO_MOVE, *field])
        is_guess = trials.strategy.is_guess(trials.world)
        if is_guess or len(field) == 1:
            return _rating(trials, seat, NO_MOVE if is_guess else played), Finding(self.ply, ())
        best = Tally(trials, seat, field).race(field, _SCREENING)[0]
        trials.replant()
        pair = [played] if best == played else [played, best]
        tally = Tally(trials, seat, [NO_MOVE, *pair])
        tally.add([NO_MOVE, *pair], _MEASURING)
        for worlds in _CONFIRMING:
            loss = tally.lead(best, played)
            if loss.mean + loss.margin < INACCURACY or loss.error < _PRECISE:
                break
            tally.add(pair, worlds)
        is_mistake = _is_beyond_noise(tally.lead(best, played))
        mistake = self._mistake(trials, tally, seat, best) if is_mistake else None
        gains = tuple(tally.lead(played, NO_MOVE, whose) for whose in range(len(self.names)))
        chance = max(tally.chance(move).mean for move in pair)
        return chance, Finding(self.ply, (), seat, gains, mistake)

    def _mistake(self, trials: Trials, tally: Tally, seat: int, best: int) -> Mistake:
        seen = self.perspectives[seat]
        played = seen.game.parse_move(self.made[0])
        wording = Wording(seen, Cast(self.names, seat))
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
            when=self.when,
            label=wording.label(wording.made(self.made)),
            better_label=wording.label(better),
            better_line=wording.line(better),
            better_moves=tuple(better.moves),
            choices=_choices(trials, tally, seen, best, played),
        )


def _rating(trials: Trials, seat: int, move: int, players: int = 2) -> float:
    """The seats that only wait share the worlds of one."""
    tally = Tally(trials, seat, [move])
    tally.add([move], _RATING // max(1, players - 1))
    return tally.chance(move).mean


def _is_beyond_noise(loss: Estimate) -> bool:
    """A few worlds may all agree by chance, so the error is widened by what one could change."""
    return loss.mean >= INACCURACY and loss.mean - _SURE * (loss.error + 1 / loss.worlds) > _TRIFLE


def _choices(
    trials: Trials, confirmed: Tally, seen: Perspective, best: int, played: int
) -> tuple[Choice, ...]:
    """Every legal move beside the best, so that another try can be answered at once."""
    assert seen.seat is not None
    legal, top = seen.legal_moves(), confirmed.chance(best).mean
    trials.prove(legal)
    tally = Tally(trials, seen.seat, legal)
    tally.add(legal, _RETRYING)
    choices = []
    for move in legal:
        loss = (confirmed if move == played else tally).lead(best, move)
        fine = move != played and loss.mean < INACCURACY
        chance = min(1.0, max(0.0, top - max(0.0, loss.mean)))
        choices.append(Choice(seen.game.move_name(move), round(chance, 4), fine))
    return tuple(choices)
