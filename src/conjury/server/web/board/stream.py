"""The boards that one page is sent: a move's frames, and then the position at rest."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from conjury.engine import Json
from conjury.engine.player_names import PlayerNames
from conjury.server.tables.animation import Animation
from conjury.server.tables.loaded_games import LoadedGame
from conjury.server.web.board.fragments import Fragment
from conjury.server.web.board.log import Line, lines_of, narrator
from conjury.server.web.board.renderer import BoardContents, region_name, renderer_of

MOST_FRAME_BYTES = 256 * 1024  # the frames of a move stop once they have brought so much new HTML
_FRAGMENTS_KEPT = 600


class RenderedFrame(NamedTuple):
    """A frame as a board, with the log's lines since the one before."""

    board: BoardContents
    log: list[Line]
    pace: float


def rendered_frames(
    loaded: LoadedGame, animation: Animation, cast: PlayerNames
) -> tuple[list[RenderedFrame], list[Line]]:
    """An animation from one viewer's side, and the log's lines after its last frame."""
    if cast.me not in animation.rendered:
        renderer, tell = renderer_of(loaded), narrator(loaded.presenter, cast)
        rendered, told = [], 0
        for events, pace, view in animation.frames.get(cast.me, ()):
            board = renderer.board(view, cast, animation.events[events - 1].seen_by(cast.me))
            rendered.append(
                RenderedFrame(board, lines_of(tell, animation.events[told:events]), pace)
            )
            told = events
        animation.rendered[cast.me] = rendered, lines_of(tell, animation.events, told)
    rendered, lines = animation.rendered[cast.me]
    return rendered, lines


class BoardStream:
    """Sends a region only if it has changed, and a fragment only if the page lacks it.

    Its messages must all arrive, in order.
    """

    def __init__(self) -> None:
        self._regions: Mapping[Any, Any] = {}
        self._sent: set[str] = set()
        self._most_kept = 0
        self._size = 0

    def show(
        self, rendered: Sequence[RenderedFrame], rest: BoardContents, log: Sequence[Line]
    ) -> Json:
        """`log` comes after the frames. With `forget`, the page drops all that it has."""
        forget = len(self._sent) >= self._most_kept
        if forget:
            self._regions, self._sent = {}, set()
        most_kept, self._most_kept = self._most_kept, 0  # start afresh if a template fails
        fragments: dict[str, str] = {}
        frames: list[Json] = []
        unshown: list[Line] = []
        self._size = 0
        for board, lines, pace in rendered:
            if self._size < MOST_FRAME_BYTES:
                changes = self._changes(board, fragments)
                frames.append({"regions": changes, "log": lines, "pace": pace})
            else:
                unshown += lines
        changes = self._changes(rest, fragments)
        # A huge board must not be sent whole at every move.
        self._most_kept = max(_FRAGMENTS_KEPT, 2 * len(self._sent)) if forget else most_kept
        return {
            "forget": forget,
            "fragments": fragments,
            "frames": frames,
            "regions": changes,
            "log": [*unshown, *log],
        }

    def _changes(self, board: BoardContents, fragments: dict[str, str]) -> dict[str, str]:
        """The regions that differ from the last board's. What they need is added to `fragments`."""
        before, now, sent = self._regions, board.regions, self._sent
        needed: list[Fragment] = []
        changes = {
            region_name(key): board.html_of(content, needed)
            for key, content in now.items()
            if content != before.get(key)
        }
        if before.keys() != now.keys():
            changes.update({region_name(key): "" for key in before if key not in now})
        for fragment in needed:
            if fragment.id not in sent:
                sent.add(fragment.id)
                fragments[fragment.id] = fragment.text
                self._size += len(fragment.text)
                needed += fragment.children
        self._regions = now
        self._size += sum(map(len, changes.values()))
        return changes
