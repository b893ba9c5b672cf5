"""Exercises: a lesson, or another try at a mistake. `static/learn/exercise.js` shows either kind.

An answer has the words to `say`, and either an `objection` to the attempt or a position to `show`.
"""

from collections.abc import Iterable, Sequence

from conjury.coach import Lesson, Mistake, percent
from conjury.engine import Event, Json, State
from conjury.engine.player_names import PlayerNames
from conjury.engine.presenter import Gesture
from conjury.server.refusal import Refusal
from conjury.server.settings import Limits
from conjury.server.study.replay import ReplayedGame
from conjury.server.tables.animation import Animation
from conjury.server.tables.loaded_games import LoadedGame, load_new_game
from conjury.server.web.board.log import lines_of, narrator
from conjury.server.web.board.offers import offer_in
from conjury.server.web.board.renderer import renderer_of
from conjury.server.web.board.stream import BoardStream, rendered_frames
from conjury.server.web.common.context import moves_in

_MOST_GESTURES = 100  # far more than any lesson has


def gestures_in(body: Json, limits: Limits) -> tuple[list[list[str]], list[str]]:
    """The gestures `made` so far, and the `attempt`, which is empty on a page's arrival."""
    made, attempt = body.get("made", []), body.get("attempt")
    if not isinstance(made, list) or len(made) > _MOST_GESTURES:
        raise Refusal(422, f'"made" must be a list of up to {_MOST_GESTURES} gestures.')
    earlier = [moves_in({"moves": moves}, limits) for moves in made]
    return earlier, [] if attempt is None else moves_in({"moves": attempt}, limits)


class _ExerciseBoard:
    """A listener that takes frames from one seat's side, once it is `animating`."""

    def __init__(self, loaded: LoadedGame, cast: PlayerNames) -> None:
        self.animating = False
        self._loaded = loaded
        self._cast = cast
        self._animation = Animation(loaded.presenter, [cast.me])

    def __call__(self, event: Event, state: State) -> None:
        if self.animating:
            self._animation(event, state)

    def show(self, state: State, history: Iterable[Sequence[Event]], asked: bool) -> Json:
        """The frames and the position at rest. With no frames taken, the log starts afresh."""
        loaded, cast = self._loaded, self._cast
        view = state.view(cast.me)
        rendered, lines = rendered_frames(loaded, self._animation, cast)
        if not self.animating:
            tell = narrator(loaded.presenter, cast)
            lines = [line for events in history for line in lines_of(tell, events)]
        show = BoardStream().show(rendered, renderer_of(loaded).board(view, cast), lines)
        if asked:
            offer = offer_in(loaded, state, view, cast)
            # All buttons look alike here, since a gold Pass would seem to be the answer.
            show["offer"] = {**offer, "gestures": [{**g, "tone": ""} for g in offer["gestures"]]}
        return {**show, "fresh": not self.animating}


def lesson(lesson: Lesson, made: list[list[str]], attempt: list[str]) -> Json:
    board = _ExerciseBoard(
        load_new_game(lesson.game, lesson.options), PlayerNames(lesson.names, lesson.seat)
    )
    run = lesson.start(board)
    if any(run.attempt(gesture) for gesture in made):
        raise Refusal(409, "These moves do not follow the lesson. Reload the page to start again.")
    if attempt:
        board.animating = True
        if objection := run.attempt(attempt):
            return {"objection": objection, "done": False}
    stage = run.stage
    return {
        "say": stage.say,
        "progress": (stage.step + stage.done) / stage.steps,
        "done": stage.done,
        "answer": {"moves": stage.expected, "clicks": stage.clicks},
        "show": board.show(run.match.state, run.match.transcript, not stage.done),
    }


def retry(replay: ReplayedGame, mistake: Mistake, attempt: list[str]) -> Json:
    cast, state = PlayerNames(replay.names, mistake.seat), replay.state_at(mistake.ply)
    board = _ExerciseBoard(replay.loaded, cast)
    if not attempt:
        show = board.show(state, replay.record.transcript[: mistake.ply + 1], asked=True)
        gestures = show["offer"]["gestures"]
        gestures += _unoffered(replay.loaded, state, cast, gestures)
        best = max(gestures, key=lambda g: _overlap(g["moves"], mistake.better_moves))
        chance = percent(mistake.chance)
        say = f"In the game: {mistake.label}, with a chance of {chance}. Find a better move."
        return {"say": say, "done": False, "answer": best, "show": show}
    is_fine, verdict = mistake.retry(attempt)
    if not is_fine:
        return {"objection": f"{verdict} Try another.", "done": False}
    board.animating = True
    for move in map(replay.loaded.game.parse_move, attempt):
        if state.to_move() != mistake.seat or state.why_not(move):
            break
        state.apply(move, board)
    best_one = "" if attempt[0] == mistake.better else f" The best was: {mistake.better_label}."
    say = f"{verdict}{best_one} {mistake.better_line}"
    return {"say": say, "done": True, "show": board.show(state, (), asked=False)}


def _unoffered(
    loaded: LoadedGame, state: State, cast: PlayerNames, gestures: list[Json]
) -> list[Json]:
    """Buttons for the moves that a table would have made, or passed over, by itself."""
    offered, view = {gesture["moves"][0] for gesture in gestures}, state.view(cast.me)
    names = [
        name for name in map(loaded.game.move_name, state.legal_moves()) if name not in offered
    ]
    return [vars(Gesture(loaded.presenter.label(name, view, cast), [name])) for name in names]


def _overlap(moves: Sequence[str], wanted: Sequence[str]) -> int:
    """How many moves the two begin with alike."""
    unlike = (n for n, pair in enumerate(zip(moves, wanted, strict=False)) if pair[0] != pair[1])
    return next(unlike, min(len(moves), len(wanted)))
