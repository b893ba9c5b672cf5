import asyncio
import os
import time
from contextlib import closing
from functools import partial

import pytest

from conjury.server import jobs
from conjury.server.jobs import JobFailure, JobQueue


@pytest.fixture
def queue(monkeypatch):
    monkeypatch.setitem(jobs.NICENESS, "hints", 0)
    with closing(JobQueue("hints", workers=1)) as queue:
        yield queue


def test_a_job_that_ignores_its_limit_is_stopped_and_the_next_one_runs(queue):
    async def both():
        endless, quick = queue.run(partial(time.sleep, 3600), 0.1), queue.run(partial(abs, -1), 60)
        return await asyncio.gather(endless, quick, return_exceptions=True)

    stopped, answer = asyncio.run(both())

    assert (str(stopped), answer) == ("it took too long, and was stopped", 1)


def test_an_owner_with_many_jobs_takes_turns_with_the_others(queue):
    finished = []

    async def ask(owner):
        await queue.run(os.getpid, 60, owner)
        finished.append(owner)

    async def everyone():
        await asyncio.gather(*map(ask, ["greedy"] * 4 + ["modest"]))

    asyncio.run(everyone())

    assert finished.index("modest") == 1
    assert queue.waiting == queue.waiting_for("greedy") == 0


def test_an_error_in_a_job_gives_its_kind_and_not_its_words(queue):
    with pytest.raises(JobFailure, match=r"^it raised ValueError$"):
        asyncio.run(queue.run(partial(int, "a hidden card"), 60))
