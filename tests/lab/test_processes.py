import os
import signal
import threading
import time
from contextlib import closing
from functools import partial

import psutil
import pytest
from pebble.pool.process import PoolManager

from conjury.lab import processes, sturdy_pool
from conjury.lab.pool import Batches, WorkerLost, each_batch, each_result
from conjury.lab.processes import WORKER_DIED, WorkerPool
from tests.server.clients import until

FOREVER = partial(time.sleep, 3600)


def test_renewing_loses_no_job_and_later_jobs_get_a_new_prepared_process(tmp_path):
    with closing(WorkerPool(1)) as pool:
        old = pool.submit(os.getpid).result(60)
        jobs = [pool.submit(partial(time.sleep, 0.3)), pool.submit(os.getpid)]

        pool.renew(partial(os.chdir, tmp_path))

        assert pool.submit(os.getcwd).result(60) == str(tmp_path)
        assert [job.result(60) for job in jobs] == [None, old]
        until(lambda: not psutil.pid_exists(old))


def test_closing_ends_a_busy_process_that_was_retired():
    with closing(WorkerPool(1)) as pool:
        worker = pool.submit(os.getpid).result(60)
        until(pool.submit(FOREVER).running)
        pool.renew()

    assert not psutil.pid_exists(worker)


def test_a_worker_has_the_priority_asked_for_and_ignores_ctrl_c():
    with closing(WorkerPool(1, niceness=1)) as pool:
        worker = pool.submit(os.getpid).result(60)
        os.kill(worker, signal.SIGINT)

        assert pool.submit(os.getpid).result(60) == worker
        assert psutil.Process(worker).nice() == min(19, os.nice(0) + 1)


def test_batches_come_in_order_with_none_missing():
    results = list(each_batch(list, Batches(range(300), 1.0, most=7), 2))

    assert [number for _, numbers in results for number in numbers] == list(range(300))


def test_a_worker_that_dies_is_reported():
    with pytest.raises(WorkerLost):
        list(each_result(os._exit, range(1, 5), 2))


class Fatal:
    """As a job's result, it ends its worker with the lock held, since that is when it pickles."""

    def __reduce__(self):
        os._exit(1)


def test_a_worker_that_dies_with_the_lock_leaves_no_job_waiting(monkeypatch):
    monkeypatch.setattr(sturdy_pool, "_LOCK_SECONDS", 0.1)
    with closing(WorkerPool(2)) as pool:
        until((other := pool.submit(FOREVER)).running)

        jobs = [pool.submit(Fatal), other]

        assert all(isinstance(job.exception(30), WORKER_DIED) for job in jobs)
        assert not pool._pool._pool_manager.worker_manager.workers
        with pytest.raises(WORKER_DIED):
            pool.submit(int)
        assert pool.submit(int).result(30) == 0


def test_a_worker_that_dies_without_the_lock_costs_only_its_own_job():
    with closing(WorkerPool(2)) as pool:
        until((other := pool.submit(FOREVER)).running)

        assert isinstance(pool.submit(partial(os._exit, 1)).exception(30), WORKER_DIED)

        assert pool.submit(int).result(30) == 0
        assert other.running()


def test_a_job_that_is_still_in_the_queue_when_the_pool_breaks_fails(monkeypatch):
    with closing(WorkerPool(1)) as pool:
        worker = pool.submit(os.getpid).result(60)
        monkeypatch.setattr(PoolManager, "schedule", lambda *_: None)  # no job gets any further
        job = pool.submit(int)

        psutil.Process(worker).kill()

        assert isinstance(job.exception(30), WORKER_DIED)


def test_closing_does_not_wait_for_a_thread_that_missed_its_wake_up(monkeypatch):
    woken, join = threading.Event(), processes.ProcessPool._stop_pool
    monkeypatch.setattr(processes, "_CLEANING_SECONDS", 0.1)
    monkeypatch.setattr(processes.ProcessPool, "_stop_pool", lambda p: (join(p), woken.wait(60)))
    pool = processes.WorkerPool(1)
    pool.submit(int).result()

    pool.close()

    assert any(cleaner.is_alive() for cleaner in pool._retired.values())
    woken.set()


def test_ctrl_c_waits_until_a_job_is_wholly_in_the_queue(monkeypatch):
    with closing(WorkerPool(1)) as pool:
        pool.submit(os.getpid).result()
        futures, schedule = [], pool._pool.schedule

        def interrupted(job, timeout):
            signal.raise_signal(signal.SIGINT)
            futures.append(schedule(job, timeout=timeout))

        monkeypatch.setattr(pool._pool, "schedule", interrupted)
        with pytest.raises(KeyboardInterrupt):
            pool.submit(os.getpid)

        assert futures[0].result(30) != os.getpid()
