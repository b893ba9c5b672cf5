"""One game's hints or review, however slow, must leave room for other games'."""

import asyncio
from contextlib import closing

import pytest

import conjury
from conjury.engine.match import Match
from conjury.server.refusal import Refusal
from conjury.server.settings import Limits, Settings
from conjury.server.store import Store
from conjury.server.study import reviews
from conjury.server.study.services import StudyServices
from conjury.server.tables.registry import TableRegistry
from tests.server.clients import THROWN_AWAY


def record_of(moves):
    match = Match(conjury.load("wands"), seed=1, arrange=THROWN_AWAY | {"life": [3, 3]})
    for _ in range(moves):
        match.play("sacrifice")
    return match.record().dumps().encode()


def with_two_replays(folder, limits, scenario):
    """Run `scenario(study, first, second)`, with records of 3 moves and of 1."""

    async def run(store):
        study = StudyServices(TableRegistry(Settings(folder, limits), store))
        contents = [record_of(moves) for moves in (3, 1)]
        ids = [await study.library.upload(content, "a device") for content in contents]
        try:
            async with asyncio.timeout(120):
                await scenario(study, *[await study.library.find(one) for one in ids])
        finally:
            await study.close()

    with closing(Store(folder)) as store:
        asyncio.run(run(store))


async def reaches(study, replay, status):
    while (await study.reviews.status(replay))["status"] != status:
        await asyncio.sleep(0.01)


def test_a_review_that_is_stuck_in_one_job_lets_a_later_one_pass_and_then_goes_on(
    tmp_path, monkeypatch
):
    monkeypatch.setattr(reviews, "_TURN_SECONDS", 0.05)

    async def scenario(study, slow, quick):
        stuck, freed, finished = asyncio.Event(), asyncio.Event(), []

        async def run(job, seconds):
            if job.ply == slow.length:
                stuck.set()
                await freed.wait()
            finished.append(job.ply)
            return job()

        study.reviews.jobs.run = run
        await study.reviews.ask(slow)
        await stuck.wait()
        await study.reviews.ask(quick)

        await reaches(study, quick, "done")

        finished.clear()
        freed.set()
        await reaches(study, slow, "done")
        assert finished == [slow.length]

    with_two_replays(tmp_path, Limits(coach_workers=1, coach_effort=1), scenario)


def test_one_replays_hints_can_fill_only_half_of_the_queue(tmp_path):
    async def scenario(study, greedy, modest):
        freed = asyncio.Event()
        study.hints.jobs._run = lambda job, seconds: freed.wait()
        asked = [asyncio.create_task(study.hints.in_replay(greedy, 0)) for _ in range(2)]
        await asyncio.sleep(0)

        with pytest.raises(Refusal, match="busy"):
            await study.hints.in_replay(greedy, 0)
        asked.append(asyncio.create_task(study.hints.in_replay(modest, 0)))
        await asyncio.sleep(0)

        freed.set()
        assert await asyncio.gather(*asked) == [True] * 3

    with_two_replays(tmp_path, Limits(hint_queue=4), scenario)
