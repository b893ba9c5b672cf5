"""A review of a whole record: split into jobs, run, and put together."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from functools import partial
from hashlib import sha256
from itertools import takewhile
from math import fsum, hypot, inf

from conjury.coach.playouts import checked_effort, result_shares
from conjury.coach.review_job import JobResult, ReviewJob
from conjury.coach.review_result import REVIEW_VERSION, Account, Mistake, Point, Review
from conjury.engine import Game
from conjury.engine.catalog import find_box, has_own_cards
from conjury.engine.checks import positive_number, whole_number
from conjury.engine.errors import RecordError
from conjury.engine.match import RESIGNED, replay
from conjury.engine.player_names import PlayerNames
from conjury.engine.records import Record
from conjury.engine.wording import counted
from conjury.lab.pool import each_result

MOST_DECISIONS = 2000
_LONGEST_GESTURE = 32


class ReviewPlan:
    """The `jobs` of a review, one for each decision. Each pickles, and returns a finding.

    They may run in any process and any order: the review depends only on the record, `seed` and
    `effort`, which `key` names. Each job makes a bounded number of moves. `seconds` also limits
    each by the clock, and a review that this cuts short need not repeat.
    """

    def __init__(
        self, record: Record, seed: int = 0, effort: float = 1.0, *, seconds: float | None = None
    ) -> None:
        self.record = record
        self.seed = whole_number(seed, "The seed", 0)
        self.effort = checked_effort(effort)
        self._seconds = inf if seconds is None else positive_number(seconds, "seconds")
        checked = replay(record)
        if checked.state is None:
            raise RecordError(
                f"The game was played under version {record.rules_version} of the rules, and goes "
                f"otherwise under version {checked.game.rules_version}. It can be replayed from "
                "its transcript, but not reviewed."
            )
        self.game: Game = checked.game
        self.names = tuple(seat["name"] for seat in record.seats)
        named = (REVIEW_VERSION, record.to_json()["checksum"], hex(self.seed), self.effort)
        self.key = sha256(repr(named).encode()).hexdigest()
        self.jobs = list(self._jobs())

    def _jobs(self) -> Iterator[ReviewJob]:
        record, game = self.record, self.game
        movers, choices = self._decisions()
        if len(choices) > MOST_DECISIONS:
            raise RecordError(
                f"The game is too long to review: it has {len(choices):,} decisions, and the "
                f"limit is {MOST_DECISIONS:,}."
            )
        presenter, cast = find_box(game.name).presenter(game), PlayerNames(self.names)
        state, when, last_graphed = game.start(record.seed, record.arrange), "", None
        for ply, events in enumerate(record.transcript):
            for event in (event.seen_by(None) for event in events):
                if presenter.is_heading(event):
                    when, last_graphed = presenter.narrate(event, cast), None
            is_edge = ply in (0, len(movers))
            if not state.is_over() and (ply in choices or is_edge):
                # The graph has a point where a turn begins, and none for its smaller moves.
                graphed, last_graphed = is_edge or last_graphed != state.to_move(), state.to_move()
                is_judged = ply in choices and ply >= record.notes.get("began_at", 0)
                yield ReviewJob(
                    ply=ply,
                    perspectives=tuple(state.seen_by(seat) for seat in range(game.players)),
                    made=self._run_from(ply, movers) if is_judged else (),
                    graphed=graphed,
                    names=self.names,
                    when=when,
                    seed=self.seed,
                    effort=self.effort,
                    seconds=self._seconds,
                )
            if ply < len(movers):
                state.play(record.moves[ply])

    def _run_from(self, ply: int, movers: list[int | None]) -> tuple[str, ...]:
        """The moves that one seat made in a row, among which is the whole of its gesture."""
        later = range(ply, min(len(movers), ply + _LONGEST_GESTURE))
        return tuple(
            self.record.moves[n] for n in takewhile(lambda n: movers[n] == movers[ply], later)
        )

    def _decisions(self) -> tuple[list[int | None], set[int]]:
        """Who made each move, and the plies at which there was more than one."""
        state = self.game.start(self.record.seed, self.record.arrange)
        movers, choices = [], set()
        for ply, move in enumerate(self.record.moves):
            movers.append(state.to_move())
            if len(state.legal_moves()) > 1:
                choices.add(ply)
            state.play(move)
        return movers, choices

    def run(self, workers: int = 1, progress: Callable[[int, int], None] | None = None) -> Review:
        """`progress` hears how many jobs are done, and of how many."""
        workers = whole_number(workers, "The number of workers", 1)
        findings: list[JobResult] = []
        numbers = range(len(self.jobs))
        with closing(each_result(partial(_do, self.jobs), numbers, workers)) as results:
            for _, finding in results:
                findings.append(finding)
                if progress is not None:
                    progress(len(findings), len(self.jobs))
        return self.assemble(findings)

    def mistake_at(self, ply: int) -> Mistake | None:
        """What the whole review would find at one ply, without its other jobs."""
        return next((job().mistake for job in self.jobs if job.ply == ply), None)

    def assemble(self, findings: Iterable[JobResult]) -> Review:
        """The review, from the finding of every job."""
        found = sorted(findings, key=lambda finding: finding.ply)
        if [finding.ply for finding in found] != [job.ply for job in self.jobs]:
            raise ValueError("A review needs one finding from each of its jobs.")
        record, partners = self.record, find_box(self.game.name).coaching.partners(self.game)
        points = {each.ply: Point(each.ply, each.chances) for each in found if each.chances}
        plies, seats = len(record.moves), range(self.game.players)
        at_the_stop = points.get(plies)
        if record.result is not None:
            winners = record.result["winners"]
            shares = result_shares([(seat in winners) / len(winners) for seat in seats], partners)
            points[plies] = Point(plies, tuple(round(share, 4) for share in shares))
        mistakes = [finding.mistake for finding in found if finding.mistake is not None]
        end, start = points[plies], partners / len(seats)
        return Review(
            game=record.game,
            names=self.names,
            plies=plies,
            over=record.result is not None,
            seed=self.seed,
            effort=self.effort,
            mistakes=tuple(sorted(mistakes, key=lambda mistake: -mistake.loss)),
            accounts=tuple(_account(seat, start, found, at_the_stop or end, end) for seat in seats),
            notes=(*self._notes(at_the_stop), *_notes_on_limits(found)),
            points=tuple(points.values()),
        )

    def _notes(self, at_the_stop: Point | None) -> Iterator[str]:
        record, notes, cast = self.record, self.record.notes, PlayerNames(self.names)
        if record.result is None:
            yield "The game is unfinished, so its last chances stand in for the result."
        elif record.result["ending"] == RESIGNED and at_the_stop is not None:
            loser = 1 - record.result["winners"][0]
            yield (
                f"{cast.who(loser)} resigned with a chance of {at_the_stop.chances[loser]:.0%}. "
                "Giving that up counts as play."
            )
        elif seats := notes.get("resigned"):
            yield f"A bot played on for {cast.several(seats)}, and its moves are reviewed too."
        if seats := notes.get("stood_in"):
            yield f"A bot stood in for {cast.several(seats)}, and its moves are reviewed too."
        if began := notes.get("began_at"):
            yield f"The game went on from move {began} of another, whose moves are not judged."
        if count := notes.get("take_backs"):
            yield (
                f"Played with {counted(count, 'take-back')}. Only the moves that stood are "
                "reviewed, as if nothing had been learnt from the others."
            )
        if has_own_cards(self.game):
            yield "The cards are an edited set. The chances were checked on the usual cards only."


def _notes_on_limits(found: Sequence[JobResult]) -> Iterator[str]:
    if count := sum(finding.unjudged for finding in found):
        yield f"{counted(count, 'decision')} took too long to judge, and may hide a mistake."
    if count := sum(finding.unrated for finding in found):
        yield f"{counted(count, 'position')} took too long to rate, so the graph shows even shares."


def _account(
    seat: int, start: float, found: Sequence[JobResult], stop: Point, end: Point
) -> Account:
    """Play is what the decisions changed, and luck is the rest. `stop` differs from `end` only
    after a resignation, which is a decision too."""
    weighed = [finding for finding in found if finding.gains]
    own = [finding for finding in weighed if finding.seat == seat]
    given_up = end.chances[seat] - stop.chances[seat]
    others = [finding for finding in weighed if finding.seat != seat]
    own_play = round(fsum(f.gains[seat].mean for f in own) + min(0.0, given_up), 4)
    others_play = round(fsum(f.gains[seat].mean for f in others) + max(0.0, given_up), 4)
    start = round(start, 4)
    return Account(
        seat=seat,
        start=start,
        own_play=own_play,
        others_play=others_play,
        luck=round(end.chances[seat] - start - own_play - others_play, 4),
        end=end.chances[seat],
        margin=round(hypot(*(finding.gains[seat].margin for finding in weighed)), 4),
        decisions=len(own),
        mistakes=sum(finding.mistake is not None for finding in own),
    )


def review(
    record: Record,
    seed: int = 0,
    *,
    workers: int = 1,
    effort: float = 1.0,
    progress: Callable[[int, int], None] | None = None,
) -> Review:
    """Review a record. `progress` hears how many jobs are done, and of how many."""
    return ReviewPlan(record, seed, effort).run(workers, progress)


def _do(jobs: Sequence[ReviewJob], number: int) -> JobResult:
    return jobs[number]()
