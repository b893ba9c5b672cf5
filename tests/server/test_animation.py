"""However much one move tells, what is animated and logged of it is bounded."""

import asyncio
import threading

import orjson
import pytest

from conjury.engine.player_names import PlayerNames
from conjury.games.wands import BOX
from conjury.server.tables.animation import MOST_FRAMES, animated
from conjury.server.web.board.log import lines_of, narrator
from tests.games.wands.test_huge_stack import deep_in_the_huge_set, piled_up


def resolve(before):
    """The animation of everyone passing until the stack is gone, and the thread that made it."""

    def play(animation):
        state = before.clone()
        while state.stack:
            state.play("pass", animation)
        return threading.current_thread()

    thread, animation = asyncio.run(animated(BOX.presenter(before.game), [0], play))
    return animation, thread


@pytest.fixture(scope="module")
def huge():
    state = deep_in_the_huge_set(150)
    return state, *resolve(state)


def test_only_a_long_move_is_played_off_the_event_loop(huge):
    assert huge[2] is not threading.current_thread()
    assert resolve(piled_up(2))[1] is threading.current_thread()


def test_a_long_move_has_a_bounded_number_of_frames():
    animation, _ = resolve(piled_up(8))

    assert len(animation.events) > 2 * MOST_FRAMES
    assert len(animation.frames[0]) == MOST_FRAMES


def test_large_views_get_fewer_frames(huge):
    frames = huge[1].frames[0]

    assert 0 < len(frames) < MOST_FRAMES
    assert sum(len(orjson.dumps(frame.view)) for frame in frames[:-1]) < 128 * 1024


def test_the_log_of_a_long_move_tells_its_ends_and_counts_the_rest(huge):
    state, animation, _ = huge
    tell = narrator(BOX.presenter(state.game), PlayerNames.numbered(8, 0))

    lines = lines_of(tell, animation.events)

    assert len(lines) <= 301
    assert (
        f"{len(animation.events) - 300:,} more things happen, too many to list here.",
        False,
    ) in lines
    assert lines[-1] == lines_of(tell, animation.events[-10:])[-1]
