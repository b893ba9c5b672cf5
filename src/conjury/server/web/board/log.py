"""Events as the lines of a page's log. Of a very long move it tells the beginning and the end."""

from collections.abc import Callable, Sequence

from conjury.engine import Event
from conjury.engine.player_names import PlayerNames
from conjury.engine.presenter import Presenter
from conjury.server.model import StoredMove
from conjury.server.tables.animation import ANIMATED_EVENTS

_LAST_EVENTS = 100
_MOST_RECALLED = 3000  # the events that a page's log starts with; the record has them all

Line = tuple[str, bool]  # a sentence, and whether it is a heading
Narrator = Callable[[Event], Line]  # the sentence is empty for an event that is not told


def narrator(presenter: Presenter, cast: PlayerNames) -> Narrator:
    def tell(event: Event) -> Line:
        seen = event.seen_by(cast.me)
        return presenter.narrate(seen, cast), presenter.is_heading(seen)

    return tell


def lines_of(tell: Narrator, events: Sequence[Event], start: int = 0) -> list[Line]:
    """The lines for one move's events, from the one at `start`."""
    skipped = len(events) - ANIMATED_EVENTS - _LAST_EVENTS
    if skipped <= 1:
        return [line for line in map(tell, events[start:]) if line[0]]
    first, last = events[start:ANIMATED_EVENTS], events[-_LAST_EVENTS:]
    return [*lines_of(tell, first), _gap(skipped), *lines_of(tell, last)]


def recent_lines(tell: Narrator, entries: Sequence[StoredMove]) -> list[Line]:
    """The log of a table's last moves. One too long to read back on the event loop is a gap."""
    moves: list[list[Line]] = []
    recalled = 0
    for entry in reversed(entries):
        count = entry.told.count(',"data":{')
        is_readable = count <= _MOST_RECALLED
        moves.append(lines_of(tell, entry.events()) if is_readable else [_gap(count)])
        recalled += max(1, count) if is_readable else _LAST_EVENTS
        if recalled >= _MOST_RECALLED:
            break
    return [line for lines in reversed(moves) for line in lines]


def _gap(events: int) -> Line:
    return f"{events:,} more things happen, too many to list here.", False
