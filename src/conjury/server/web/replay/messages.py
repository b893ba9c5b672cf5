"""What a replay's page is sent: the log, and any position, through any eyes."""

from dataclasses import dataclass
from functools import cached_property

from conjury.engine import Event, Json, State
from conjury.engine.match import RESIGNED
from conjury.engine.player_names import PlayerNames
from conjury.server.study.replay import ReplayedGame
from conjury.server.tables.film import Film
from conjury.server.web.board.log import Line, lines_of
from conjury.server.web.board.renderer import BoardContents, renderer_of
from conjury.server.web.board.stream import BoardStream, Shot

_MOST_FILMED = 40  # moves; a longer jump shows only where it lands


@dataclass(frozen=True)
class Eyes:
    """Whose side of the table is shown, and whether the others' cards lie open too."""

    replay: ReplayedGame
    seat: int
    all_open: bool

    @cached_property
    def _cast(self) -> PlayerNames:
        return self.replay.result_names()

    def view(self, state: State) -> Json:
        if not self.all_open:
            return state.view(self.seat)
        views = {seat: state.view(seat) for seat in (*range(len(self.replay.seats)), None)}
        return self.replay.loaded.presenter.lay_open(views, self.seat)

    def see(self, event: Event) -> Json:
        return event.seen_openly() if self.all_open else event.seen_by(self.seat)

    def board(self, view: Json, event: Event | None = None) -> BoardContents:
        cast = PlayerNames(self.replay.names, self.seat, onlooker=True)
        return renderer_of(self.replay.loaded).board(
            view, cast, None if event is None else self.see(event)
        )

    def tell(self, event: Event) -> Line:
        """Everyone is named, since the reader need not be any of them."""
        presenter, seen = self.replay.loaded.presenter, self.see(event)
        try:
            return presenter.narrate(seen, self._cast), presenter.is_heading(seen)
        except Exception:
            if not self.replay.problem:
                raise
            return "Something happens that today's rules have no words for.", False


def whole_log(eyes: Eyes) -> list[tuple[int, str, bool]]:
    """Each line, after the number of the move that brought it about."""
    replay = eyes.replay
    lines = [
        (number, *line)
        for number, events in enumerate(replay.record.transcript)
        for line in lines_of(eyes.tell, events)
    ]
    result = replay.record.result
    if result is not None and result["ending"] == RESIGNED:
        lines.append((replay.length, _ending(replay), False))
    else:
        lines += [(replay.length, note, False) for note in replay.result_names().stand_ins()]
    return lines


def position(eyes: Eyes, at: int, since: int | None) -> Json:
    """The position after `at` moves, led up to by the frames of the moves after `since`."""
    replay, presenter = eyes.replay, eyes.replay.loaded.presenter
    film = Film(presenter, [eyes.seat], lambda state, _: eyes.view(state))
    start = since if since is not None and 0 < at - since <= _MOST_FILMED else at
    state = replay.state_at(start)
    for move in replay.record.moves[start:at]:
        state.play(move, film)
    if at == replay.length:
        status = _ending(replay)
    else:
        status = presenter.waiting(state.view(None), PlayerNames(replay.names))
    shots = []
    for events, pace, view in film.frames[eyes.seat]:
        event = film.events[events - 1]
        shots.append(Shot(eyes.board(view, event), lines_of(eyes.tell, [event]), pace))
    show = BoardStream().show(shots, eyes.board(eyes.view(state)), [])
    return {**show, "status": status, "toMove": state.to_move()}


def _ending(replay: ReplayedGame) -> str:
    result, cast = replay.record.result, replay.result_names()
    if result is None:
        return "The record stops here, before the end of the game."
    victory = cast.victory(result["winners"])
    if result["ending"] == RESIGNED and len(replay.seats) == 2:
        return f"{cast.who(1 - result['winners'][0])} resigns. {victory}"
    return " ".join([*cast.stand_ins(), victory])
