import asyncio
from contextlib import closing

import pytest

from conjury.server.model import MoveOrigin
from conjury.server.settings import Limits, Settings
from conjury.server.store import Store
from conjury.server.tables import scheduler
from conjury.server.tables.plan import plan_table
from conjury.server.tables.play import make_moves
from conjury.server.tables.registry import TableRegistry


def time_over_a_response(folder, monkeypatch, hand, thought, limits):
    """The seconds that `hard` is allowed, and that it seems to take, on a clock that we hold."""
    allowed, slept, real_sleep = [], [], asyncio.sleep
    arrange = {"hands": [["fireball"], hand], "deck": ["zap"], "first": 0}
    plan = plan_table({"game": "wands", "seats": ["human", "hard"], "arrange": arrange}, limits)

    async def choose(loaded, seen, level, seed, seconds):
        allowed.append(seconds)
        return seen.legal_moves()[-1], thought

    async def sleep(seconds):
        slept.append(seconds)

    async def play(store):
        registry = TableRegistry(Settings(folder, limits), store)
        registry.scheduler.bots.choose = choose
        table = await registry.create(plan, [])
        await make_moves(table, 0, 0, ["play fireball 1"], MoveOrigin.CHOSEN)
        while table.position.to_move != 0:
            await real_sleep(0.01)
        await registry.scheduler.close()

    with monkeypatch.context() as patch, closing(Store(folder)) as store:
        patch.setattr(scheduler.asyncio, "sleep", sleep)
        asyncio.run(play(store))
    return allowed[0], thought + slept[0]


def test_a_bot_takes_the_same_time_over_a_response_forced_or_not(tmp_path, monkeypatch):
    _, forced = time_over_a_response(tmp_path, monkeypatch, ["zap"], 0.0, Limits())
    allowed, weighed = time_over_a_response(tmp_path, monkeypatch, ["dispel"], 0.15, Limits())

    assert forced == pytest.approx(weighed)
    assert allowed < forced


def test_the_limit_on_a_bots_time_cuts_its_search(tmp_path, monkeypatch):
    limits = Limits(bot_milliseconds=10)

    allowed, taken = time_over_a_response(tmp_path, monkeypatch, ["dispel"], 0.0, limits)

    assert allowed < taken == 0.01
