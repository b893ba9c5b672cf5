"""The boards that one page is sent: a move's frames, and then the position at rest."""

from collections.abc import Sequence
from typing import NamedTuple

from conjury.engine import Json
from conjury.engine.player_names import PlayerNames
from conjury.server.tables.film import Film
from conjury.server.tables.loaded_games import LoadedGame
from conjury.server.web.board.fragments import Fragment
from conjury.server.web.board.log import Line, lines_of, teller
from conjury.server.web.board.renderer import renderer_of

MOST_FRAME_BYTES = 256 * 1024  # the frames of a move stop once they have brought so much new HTML
_FRAGMENTS_KEPT = 600


class Shot(NamedTuple):
    """A frame as HTML, with the log's lines since the one before."""

    board: Fragment
    log: list[Line]
    pace: float


def shots_of(loaded: LoadedGame, film: Film, cast: PlayerNames) -> tuple[list[Shot], list[Line]]:
    """A film from one viewer's side, and the log's lines after its last frame."""
    if cast.me not in film.rendered:
        renderer, tell = renderer_of(loaded), teller(loaded.presenter, cast)
        shots, told = [], 0
        for events, pace, view in film.frames.get(cast.me, ()):
            board = renderer.board(view, cast, film.events[events - 1].seen_by(cast.me))
            shots.append(Shot(board, lines_of(tell, film.events[told:events]), pace))
            told = events
        film.rendered[cast.me] = shots, lines_of(tell, film.events, told)
    shots, lines = film.rendered[cast.me]
    return shots, lines


class BoardStream:
    """Sends each fragment only if the page lacks it. Its messages must all arrive, in order."""

    def __init__(self) -> None:
        self._sent: set[str] = set()
        self._most_kept = 0

    def show(self, shots: Sequence[Shot], rest: Fragment, log: Sequence[Line]) -> Json:
        """`log` comes after the shots. With `forget`, the page drops the fragments that it has."""
        forget = len(self._sent) >= self._most_kept
        if forget:
            self._sent = set()
        fragments: dict[str, str] = {}
        frames: list[Json] = []
        unshown: list[Line] = []
        size = 0
        for board, lines, pace in shots:
            if size < MOST_FRAME_BYTES:
                size += self._gather(board, fragments)
                frames.append({"root": board.id, "log": lines, "pace": pace})
            else:
                unshown += lines
        self._gather(rest, fragments)
        if forget:  # a huge board must not be sent whole at every move
            self._most_kept = max(_FRAGMENTS_KEPT, 2 * len(self._sent))
        return {
            "forget": forget,
            "fragments": fragments,
            "frames": frames,
            "root": rest.id,
            "log": [*unshown, *log],
        }

    def _gather(self, root: Fragment, fragments: dict[str, str]) -> int:
        """Add what the page lacks of a tree, and return its size."""
        sent, waiting, size = self._sent, [root], 0
        for fragment in waiting:
            if fragment.id not in sent:
                sent.add(fragment.id)
                fragments[fragment.id] = fragment.text
                size += len(fragment.text)
                waiting += fragment.children
        return size
