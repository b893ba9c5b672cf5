"""The frames of a move: the views that pages show on the way from one position to the next.

A card set can make one move tell tens of thousands of events, so only the first are animated.
"""

import asyncio
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, TypeVar

import orjson

from conjury.engine import Event, Json, State
from conjury.engine.presenter import Presenter

MOST_FRAMES = 64
ANIMATED_EVENTS = 200  # none after so many gets a frame
_MOST_VIEW_BYTES = 128 * 1024  # for each viewer: the work of drawing a view grows with its size
_EVENTS_ON_THE_LOOP = 2000

T = TypeVar("T")


class Frame(NamedTuple):
    """The view just after the animation's first `events`, and the seconds to linger on it."""

    events: int
    pace: float
    view: Json


class Animation:
    """A listener. Where a viewer's frames stop depends only on what that viewer sees."""

    def __init__(
        self,
        presenter: Presenter,
        viewers: Iterable[int | None],
        look: Callable[[State, int | None], Json] = State.view,
    ) -> None:
        self.events: list[Event] = []
        self.frames: dict[int | None, list[Frame]] = {viewer: [] for viewer in viewers}
        self.rendered: dict[int | None, Any] = {}  # for the pages of one viewer to share
        self._presenter = presenter
        self._look = look
        self._bytes_left = dict.fromkeys(self.frames, _MOST_VIEW_BYTES)
        self._paces: list[float] = []

    @property
    def seconds(self) -> float:
        """The longest that a page takes to show it."""
        return sum(self._paces)

    def __call__(self, event: Event, state: State) -> None:
        self.events.append(event)
        if len(self.events) > ANIMATED_EVENTS or len(self._paces) == MOST_FRAMES or not self.frames:
            return
        if (pace := self._presenter.pace(event.seen_by(None))) <= 0:
            return
        self._paces.append(pace)
        for viewer, frames in self.frames.items():
            if self._bytes_left[viewer] > 0:
                view = self._look(state, viewer)
                frames.append(Frame(len(self.events), pace, view))
                self._bytes_left[viewer] -= _size_of(view)


class _LongMove(Exception):
    pass


class _ShortAnimation(Animation):
    def __call__(self, event: Event, state: State) -> None:
        if len(self.events) == _EVENTS_ON_THE_LOOP:
            raise _LongMove
        super().__call__(event, state)


async def animated(
    presenter: Presenter, viewers: Iterable[int | None], play: Callable[[Animation], T]
) -> tuple[T, Animation]:
    """Call `play` with an animation. If it proves long, start again in a thread, off the loop.

    So `play` must change nothing but a clone of its own.
    """
    animation: Animation = _ShortAnimation(presenter, viewers)
    try:
        return play(animation), animation
    except _LongMove:
        animation = Animation(presenter, animation.frames)
    return await asyncio.to_thread(play, animation), animation


def _size_of(view: Json) -> int:
    try:
        return len(orjson.dumps(view))
    except TypeError:  # orjson is quick, but refuses a number past 64 bits, or as a key
        return len(repr(view))
