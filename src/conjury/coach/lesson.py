"""A lesson: a short position, a script for both sides, and the words that go with it."""

from collections.abc import Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import lru_cache
from json import dumps, loads

from conjury.engine import Game, IllegalMove, Json, Listener, State
from conjury.engine.catalog import find_box
from conjury.engine.match import Match
from conjury.engine.player_names import PlayerNames
from conjury.engine.presenter import Gesture, Offer

_OVER = "This lesson is finished."
_NOT_YET = "Wait a moment: it is not your move."


def fits(move: str, pattern: str) -> bool:
    """A pattern is one or more moves between bars, in which `*` stands for anything."""
    return any(fnmatchcase(move, each.strip()) for each in pattern.split("|"))


@dataclass(frozen=True)
class LessonStep:
    """The learner reads `say` and makes `moves`, which are patterns. The others answer with `then`.

    `wrong` pairs a pattern with the reply to such a move, and `otherwise` is the reply to the rest.
    """

    say: str
    moves: tuple[str, ...]
    otherwise: str
    wrong: tuple[tuple[str, str], ...] = ()
    then: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Stage:
    """Where a lesson stands. Either it is `done`, or another seat has a `reply` to make, or the
    learner is to move, and the gesture `expected`, made by `clicks`, is a right one."""

    say: str
    step: int
    steps: int
    done: bool = False
    reply: str | None = None
    expected: tuple[str, ...] = ()
    clicks: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Lesson:
    """`opening` is played before the learner looks. Every `moves` below includes it."""

    game: str
    id: str
    title: str
    summary: str
    minutes: float
    options: Json
    seed: int
    arrange: Json
    seat: int
    names: tuple[str, ...]
    opening: tuple[str, ...]
    steps: tuple[LessonStep, ...]
    closing: str

    def open(self) -> Game:
        return _game(self.game, dumps(self.options))

    def start(self, listener: Listener | None = None) -> "LessonRun":
        return LessonRun(self, listener)

    def stage(self, moves: Sequence[str]) -> Stage:
        """Where the lesson stands after these moves, which are everyone's."""
        return _Script(self, moves).stage()

    def objection(self, moves: Sequence[str], attempt: Sequence[str]) -> str:
        """Why the learner's next gesture is not the lesson's. Empty if it is."""
        script = _Script(self, moves)
        if script.is_done():
            return _OVER
        if not attempt:
            return self.steps[script.step].otherwise
        for move in attempt:
            if objection := script.objection(move):
                return objection
            script.play(move)
        return ""


@lru_cache(maxsize=32)
def _game(name: str, options: str) -> Game:
    return find_box(name).open(loads(options))


class _Script:
    """Follows a lesson's steps through its moves.

    Neither side's script lists what the table does by itself: the learner's automatic moves, and
    the passes and forced moves of the others.
    """

    def __init__(self, lesson: Lesson, moves: Sequence[str]) -> None:
        self.lesson = lesson
        self.game = lesson.open()
        self.state: State = self.game.start(lesson.seed, lesson.arrange)
        self.step = 0
        self._presenter = find_box(lesson.game).presenter(self.game)
        self._wanted = list(lesson.steps[0].moves)
        self._replies: list[str] = []
        for move in lesson.opening:
            self.state.play(move)
        for move in moves[len(lesson.opening) :]:
            self.play(move)

    def play(self, move: str) -> None:
        move = self.game.move_name(self.game.parse_move(move))
        if self.state.to_move() != self.lesson.seat:
            if self._replies[:1] == [move]:
                del self._replies[0]
        elif self._wanted and fits(move, self._wanted[0]):
            del self._wanted[0]
            if not self._wanted:
                self._replies += self.lesson.steps[self.step].then
        self.state.play(move)
        # The next words wait until the learner has something to decide.
        if not self._wanted and self.step + 1 < len(self.lesson.steps) and self._is_asked():
            self.step += 1
            self._wanted = list(self.lesson.steps[self.step].moves)

    def is_done(self) -> bool:
        if self.state.is_over():
            return True
        if self.state.to_move() == self.lesson.seat:
            return not self._wanted and self._is_asked()
        return self._reply() is None

    def stage(self) -> Stage:
        lesson, count = self.lesson, len(self.lesson.steps)
        if self.is_done():
            return Stage(say=lesson.closing, step=self.step, steps=count, done=True)
        say = lesson.steps[self.step].say
        if self.state.to_move() != lesson.seat:
            return Stage(say=say, step=self.step, steps=count, reply=self._reply())
        right = self._right_gesture()
        moves, clicks = tuple(right.moves), tuple(right.clicks)
        return Stage(say=say, step=self.step, steps=count, expected=moves, clicks=clicks)

    def objection(self, move: str) -> str:
        if self.state.to_move() != self.lesson.seat:
            return _NOT_YET
        try:
            number = self.game.parse_move(move)
        except IllegalMove as error:
            return str(error)
        if rule := self.state.why_not(number):
            return rule
        move, step = self.game.move_name(number), self.lesson.steps[self.step]
        if (self._wanted and fits(move, self._wanted[0])) or move in self._offer().automatic[:1]:
            return ""
        return next((reply for wrong, reply in step.wrong if fits(move, wrong)), step.otherwise)

    def _offer(self) -> Offer:
        seat = self.state.to_move()
        seen, view = self.state.seen_by(seat), self.state.view(seat)
        return self._presenter.offer(seen, view, PlayerNames(self.lesson.names, seat), frozenset())

    def _is_asked(self) -> bool:
        return self.state.to_move() == self.lesson.seat and not self._offer().automatic

    def _reply(self) -> str | None:
        legal = [self.game.move_name(move) for move in self.state.legal_moves()]
        if self._replies and self._replies[0] in legal:
            return self._replies[0]
        offer = self._offer()
        idle = offer.decline or offer.automatic
        return idle[0] if idle else None

    def _right_gesture(self) -> Gesture:
        offer = self._offer()
        if offer.automatic:
            return Gesture("", offer.automatic)
        right = [
            gesture
            for gesture in offer.gestures
            if len(gesture.moves) <= len(self._wanted)
            and all(map(fits, gesture.moves, self._wanted))
        ]
        return max(right, key=lambda gesture: (len(gesture.moves), -len(gesture.clicks)))


class LessonRun:
    """A lesson being played. It makes the others' moves, and the learner's automatic ones."""

    def __init__(self, lesson: Lesson, listener: Listener | None = None) -> None:
        self.lesson = lesson
        self.match = Match(lesson.open(), lesson.seed, lesson.arrange, listener)
        self._presenter = find_box(lesson.game).presenter(self.match.game)
        self.stage = self._play(lesson.opening)

    def attempt(self, moves: Sequence[str]) -> str:
        """Make a gesture and return nothing, or leave all as it is and say what is wrong."""
        objection = self.lesson.objection(self.match.moves, moves)
        if not objection:
            self.stage = self._play(moves)
        return objection

    def _play(self, moves: Sequence[str]) -> Stage:
        while True:
            for move in moves:
                self.match.play(move)
            stage = self.lesson.stage(self.match.moves)
            if stage.done:
                return stage
            moves = self._automatic() if stage.reply is None else [stage.reply]
            if not moves:
                return stage

    def _automatic(self) -> Sequence[str]:
        state, seat = self.match.state, self.lesson.seat
        cast = PlayerNames(self.lesson.names, seat)
        return self._presenter.offer(
            state.seen_by(seat), state.view(seat), cast, frozenset()
        ).automatic
