"""A page that is sent only changes must show what a fresh render would."""

import random
from collections import Counter

from conjury.engine.player_names import PlayerNames
from conjury.server.tables.animation import Animation
from conjury.server.web.board.fragments import Fragment
from conjury.server.web.board.renderer import BoardRenderer, renderer_of
from conjury.server.web.board.stream import BoardStream, rendered_frames
from tests.server.clients import board_of, pictures_of

NAMES = ["<b>Ada</b>", "<@board>", "<#0123456789ab>", 'Di "&', "Ed", "Flo", "Gus", "Hal"]


class FreshRenderer(BoardRenderer):
    """Shares nothing with the server's cache, and keeps a part only for the very same arguments."""

    def __init__(self, loaded):
        super().__init__(loaded)
        self._parts = {}

    def part(self, macro, *arguments):
        if (key := repr((macro, arguments))) not in self._parts:
            self._parts[key] = Fragment(self._macro(macro)(self._presenter, *arguments))
        return self._parts[key]

    def parts(self, calls):
        return [self.part(*call) for call in calls]


class CheckedAnimation(Animation):
    """Renders frames afresh as they happen, before the rest of the move can change anything."""

    def __init__(self, presenter, viewers, render):
        super().__init__(presenter, viewers)
        self.expected = {viewer: [] for viewer in viewers}
        self._render = render

    def __call__(self, event, state):
        super().__call__(event, state)
        for viewer, frames in self.frames.items():
            if frames and frames[-1].events == len(self.events):
                self.expected[viewer].append(self._render(state, viewer, event))


def check_deltas(loaded, seed=1, every=40, viewers=None):
    """Play a random game with a page for each seat and a spectator's, or for `viewers`.

    Each page is compared at the first frame of each kind of event, at rest before the first
    decision of each kind, and at `every` so many of that kind from then on.
    """
    players, rng, counts = loaded.game.players, random.Random(seed), Counter()
    viewers = viewers or (*range(players), None)
    casts = {seat: PlayerNames(NAMES[:players], seat) for seat in viewers}
    pages = {viewer: (BoardStream(), {}) for viewer in casts}
    fresh, state = FreshRenderer(loaded), loaded.game.start(seed)

    def render(state, viewer, event=None):
        kind = viewer, event and event.kind, not event and state.decision and state.decision.kind
        counts[kind] += 1
        if (counts[kind] - 1) % every:
            return None
        seen = event and event.seen_by(viewer)
        return str(fresh.board(state.view(viewer), casts[viewer], seen))

    while not state.is_over():
        animation = CheckedAnimation(loaded.presenter, casts, render)
        move = rng.choice(state.legal_moves())
        state.apply(move, animation)
        for viewer, (stream, known) in pages.items():
            rendered, _ = rendered_frames(loaded, animation, casts[viewer])
            rest = renderer_of(loaded).board(state.view(viewer), casts[viewer])
            show = stream.show(rendered, rest, [])
            expected = [*animation.expected[viewer][: len(show["frames"])], render(state, viewer)]
            for _, wanted in zip(pictures_of(show, known), expected, strict=True):
                if wanted is not None and (got := board_of(known)) != wanted:
                    where = f"Seat {viewer}'s page is stale after {loaded.game.move_name(move)}"
                    raise AssertionError(f"{where}: {_first_difference(got, wanted)}")


def _first_difference(got, fresh):
    same = next((n for n, (a, b) in enumerate(zip(got, fresh, strict=False)) if a != b), len(got))
    around = slice(max(0, same - 80), same + 80)
    return f"it has {got[around]!r} for {fresh[around]!r}"
