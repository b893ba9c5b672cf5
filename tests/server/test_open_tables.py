"""The limit on open tables, while the server counts them."""

import asyncio
import threading
from contextlib import closing
from pathlib import Path

import pytest

from conjury.server.refusal import Refusal
from conjury.server.settings import Limits, Settings
from conjury.server.store import Store
from conjury.server.tables.plan import plan_table
from conjury.server.tables.registry import TableRegistry

LIMITS = Limits(open_tables=2)


def open_table(registry):
    return registry.create(plan_table({"game": "wands", "seats": ["human"] * 2}, LIMITS), [])


def with_registry(store, scenario):
    async def run():
        registry = TableRegistry(Settings(Path(), LIMITS), store)
        try:
            await asyncio.wait_for(scenario(registry), 60)
        finally:
            await registry.close()

    asyncio.run(run())


def test_tables_that_are_made_during_a_count_still_count(store, monkeypatch):
    counted, made, count_open = threading.Event(), threading.Event(), store.count_open

    def late(since):
        count = count_open(since)
        counted.set()
        made.wait(60)
        return count

    async def scenario(registry):
        sweep = asyncio.create_task(registry._sweep())
        await asyncio.to_thread(counted.wait, 60)
        await open_table(registry)
        await open_table(registry)
        made.set()
        await sweep

        with pytest.raises(Refusal, match="limit of 2 open"):
            await open_table(registry)

    monkeypatch.setattr(store, "count_open", late)
    with_registry(store, scenario)
    assert count_open(0) == 2


def test_a_crowd_that_asks_at_once_gets_just_as_many_tables_as_the_limit(store):
    async def scenario(registry):
        crowd = (open_table(registry) for _ in range(8))
        outcomes = await asyncio.gather(*crowd, return_exceptions=True)

        assert sum(isinstance(outcome, Refusal) for outcome in outcomes) == 6

    with_registry(store, scenario)
    assert store.count_open(0) == 2


def test_a_server_that_has_just_started_counts_the_tables_that_it_has(place):
    async def fill(registry):
        await open_table(registry)
        await open_table(registry)

    async def ask_for_more(registry):
        with pytest.raises(Refusal, match="limit of 2 open"):
            await open_table(registry)

    for scenario in (fill, ask_for_more):
        with closing(Store(place)) as store:
            with_registry(store, scenario)
