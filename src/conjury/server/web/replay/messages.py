"""What a replay's page is sent: the log, and any position, from any viewpoint."""

from dataclasses import dataclass
from functools import cached_property

from conjury.engine import Event, Json, State
from conjury.engine.match import RESIGNED
from conjury.engine.player_names import PlayerNames
from conjury.server.study.replay import ReplayedGame
from conjury.server.tables.animation import Animation
from conjury.server.web.board.log import Line, lines_of
from conjury.server.web.board.renderer import BoardContents, renderer_of
from conjury.server.web.board.stream import BoardStream, RenderedFrame

_MOST_ANIMATED = 40  # moves; a longer jump shows only where it lands


@dataclass(frozen=True)
class Viewpoint:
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


def whole_log(viewpoint: Viewpoint) -> list[tuple[int, str, bool]]:
    """Each line, after the number of the move that brought it about."""
    replay = viewpoint.replay
    lines = [
        (number, *line)
        for number, events in enumerate(replay.record.transcript)
        for line in lines_of(viewpoint.tell, events)
    ]
    result = replay.record.result
    if result is not None and result["ending"] == RESIGNED:
        lines.append((replay.length, _ending(replay), False))
    else:
        lines += [(replay.length, note, False) for note in replay.result_names().stand_ins()]
    return lines


def position(viewpoint: Viewpoint, at: int, since: int | None) -> Json:
    """The position after `at` moves, led up to by the frames of the moves after `since`."""
    replay, presenter = viewpoint.replay, viewpoint.replay.loaded.presenter
    animation = Animation(presenter, [viewpoint.seat], lambda state, _: viewpoint.view(state))
    start = since if since is not None and 0 < at - since <= _MOST_ANIMATED else at
    state = replay.state_at(start)
    for move in replay.record.moves[start:at]:
        state.play(move, animation)
    if at == replay.length:
        status = _ending(replay)
    else:
        status = presenter.waiting(state.view(None), PlayerNames(replay.names))
    rendered = []
    for events, pace, view in animation.frames[viewpoint.seat]:
        event = animation.events[events - 1]
        rendered.append(
            RenderedFrame(viewpoint.board(view, event), lines_of(viewpoint.tell, [event]), pace)
        )
    show = BoardStream().show(rendered, viewpoint.board(viewpoint.view(state)), [])
    return {**show, "status": status, "toMove": state.to_move()}


def _ending(replay: ReplayedGame) -> str:
    result, cast = replay.record.result, replay.result_names()
    if result is None:
        return "The record stops here, before the end of the game."
    victory = cast.victory(result["winners"])
    if result["ending"] == RESIGNED and len(replay.seats) == 2:
        return f"{cast.who(1 - result['winners'][0])} resigns. {victory}"
    return " ".join([*cast.stand_ins(), victory])
