"""What a replay's page is sent: the log, and any position, through any eyes."""

from dataclasses import dataclass

from conjury.engine import Event, Json, State
from conjury.engine.match import RESIGNED
from conjury.engine.words import Cast
from conjury.server.study.reel import Reel
from conjury.server.web.deltas import Deltas
from conjury.server.web.skin import skin_of

_MOST_FILMED = 40  # moves; a longer jump shows only where it lands


@dataclass(frozen=True)
class Eyes:
    """Whose side of the table is shown, and whether the others' cards lie open too."""

    reel: Reel
    seat: int
    all_open: bool

    def view(self, state: State) -> Json:
        if not self.all_open:
            return state.view(self.seat)
        views = {seat: state.view(seat) for seat in (*range(len(self.reel.seats)), None)}
        return self.reel.kit.presenter.lay_open(views, self.seat)

    def see(self, event: Event) -> Json:
        return event.seen_openly() if self.all_open else event.seen_by(self.seat)

    def board(self, state: State, event: Event | None = None) -> list[str]:
        cast = Cast(self.reel.names, self.seat, onlooker=True)
        return skin_of(self.reel.kit).board(
            self.view(state), cast, None if event is None else self.see(event)
        )

    def tell(self, event: Event) -> tuple[str, bool]:
        """Everyone is named, since the reader need not be any of them."""
        presenter, seen = self.reel.kit.presenter, self.see(event)
        try:
            return presenter.narrate(seen, Cast(self.reel.names)), presenter.is_heading(seen)
        except Exception:
            if not self.reel.problem:
                raise
            return "Something happens that today's rules have no words for.", False


def whole_log(eyes: Eyes) -> list[tuple[int, str, bool]]:
    """Each line, after the number of the move that brought it about."""
    reel = eyes.reel
    lines = [
        (number, *line)
        for number, events in enumerate(reel.record.transcript)
        for line in map(eyes.tell, events)
        if line[0]
    ]
    result = reel.record.result
    if result is not None and result["ending"] == RESIGNED:
        lines.append((reel.length, _ending(reel), False))
    return lines


def position(eyes: Eyes, at: int, since: int | None) -> Json:
    """The position after `at` moves, led up to by the frames of the moves after `since`."""
    reel, presenter = eyes.reel, eyes.reel.kit.presenter
    frames: list[Json] = []

    def film(event: Event, now: State) -> None:
        if pace := presenter.pace(event.seen_by(None)):
            told = [line for line in [eyes.tell(event)] if line[0]]
            frames.append({"board": eyes.board(now, event), "log": told, "pace": pace})

    start = since if since is not None and 0 < at - since <= _MOST_FILMED else at
    state = reel.state_at(start)
    for move in reel.record.moves[start:at]:
        state.play(move, film)
    if at == reel.length:
        status = _ending(reel)
    else:
        status = presenter.waiting(state.view(None), Cast(reel.names))
    rest = {"board": eyes.board(state), "status": status, "toMove": state.to_move()}
    Deltas().pack_boards(*frames, rest)
    return {**rest, "frames": frames}


def _ending(reel: Reel) -> str:
    result, cast = reel.record.result, Cast(reel.names)
    if result is None:
        return "The record stops here, before the end of the game."
    victory = cast.victory(result["winners"])
    if result["ending"] == RESIGNED and len(reel.seats) == 2:
        return f"{cast.who(1 - result['winners'][0])} resigns. {victory}"
    return victory
