"""Two servers on one PostgreSQL: `make bench-load ARGS=two-servers`.

The load is that of the scenario `pages`, but the two people of each table are on different servers,
so every delay includes the way from one to the other. PostgreSQL runs in a temporary folder with
its default settings, and flushes each commit to the disk. Processor times are divided by all the
moves made on both servers. For 10,000 tables they are multiplied out, with each server kept at half
a core.

Then, twice each, one server is killed or hung while it has the leases of tables with bots, and of
tables whose clocks run out a second later. The time is until the last has had a move.
"""

import asyncio
import math
from collections.abc import Sequence
from contextlib import suppress
from statistics import median, quantiles
from time import perf_counter

import psutil
import psycopg
import uvloop

from benchmarks.load_client import GIVE_UP_AFTER, INTERVAL, Crowd
from benchmarks.load_server import ServerProcess
from benchmarks.tables import print_head, print_row, verdict
from tests.server.postgres import Cluster, programs

TARGET_MS = 150
TARGET_TAKE_OVER = 10  # seconds
MANY_TABLES = 10_000
CORE_SHARE = 0.5

FAILURES = ("killed", "hung") * 2
TABLES_TO_TAKE_OVER = 25  # of each kind
CLOCK = 5
ENDLESS = {"game": "wands", "options": {"life": 999, "max_turns": 1000}}


def processor_seconds(cluster: Cluster) -> float:
    """Of all PostgreSQL's processes, also those that have ended."""
    first = psutil.Process(cluster.pid)
    total = sum(first.cpu_times()[:4])
    for process in first.children():
        with suppress(psutil.NoSuchProcess):
            total += sum(process.cpu_times()[:2])
    return total


async def measure_load(cluster: Cluster, game: str, tables: int, seconds: float) -> bool:
    url = cluster.new_database()
    with ServerProcess(None, url) as one, ServerProcess(None, url) as other:

        def used() -> list[float]:
            return [one.processor_seconds(), other.processor_seconds(), processor_seconds(cluster)]

        crowd = Crowd(one.port, game, True, other.port)
        await crowd.sit(tables)
        before = used()
        tally = await crowd.play(seconds, [])
        costs = [(now - then) / len(tally.delays) for then, now in zip(before, used(), strict=True)]
        megabytes = max(one.megabytes(), other.megabytes())
        one.kill()
        other.kill()
    with ServerProcess(None, url) as again:
        lost = tally.unanswered + await Crowd(again.port, game, False).missing(tally)
    delays = [1000 * delay for delay in tally.delays]
    slow = quantiles(delays, n=100, method="inclusive")[98]
    cores = [cost * MANY_TABLES / INTERVAL for cost in (costs[0] + costs[1], costs[2])]
    targets = {"none lost": not lost, f"99% within {TARGET_MS} ms": slow <= TARGET_MS}
    print_row(
        game,
        one.engine,
        len(delays),
        lost,
        *(f"{delay:.0f}" for delay in (median(delays), slow, max(delays))),
        *(f"{1000 * cost:.2f}" for cost in costs),
        f"{megabytes:.0f}",
        f"{cores[0]:.1f} cores in {math.ceil(cores[0] / CORE_SHARE)} servers, "
        f"{cores[1]:.1f} for PostgreSQL",
        "; ".join(verdict(*target) for target in targets.items()),
    )
    return all(targets.values())


async def measure_take_over(cluster: Cluster, failure: str) -> bool:
    url = cluster.new_database()
    with (
        ServerProcess(None, url, pace=10) as failing,
        ServerProcess(None, url, pace=10),
        psycopg.connect(url, autocommit=True) as database,
    ):

        def plies(ids: list[str]) -> dict[str, int]:
            query = "SELECT id, ply FROM tables WHERE id = ANY(%s)"
            return dict(database.execute(query, [ids]).fetchall())

        async def moved_on(ids: list[str], since: float) -> float:
            before = plies(ids)
            while plies(ids).items() & before.items():
                if perf_counter() > since + GIVE_UP_AFTER:
                    return math.inf
                await asyncio.sleep(0.05)
            return perf_counter() - since

        crowd = Crowd(failing.port, "wands", False)
        bots = await crowd.open_tables(TABLES_TO_TAKE_OVER, ["random"] * 2, **ENDLESS)
        clocks = await crowd.open_tables(TABLES_TO_TAKE_OVER, ["human"] * 2, clock=CLOCK)
        await asyncio.sleep(CLOCK - 1)
        failing.kill() if failure == "killed" else failing.hang()
        failed_at = perf_counter()
        await asyncio.sleep(0.1)  # a commit that was on its way is not the other server's
        times = await asyncio.gather(moved_on(bots, failed_at), moved_on(clocks, failed_at))
        with suppress(psutil.NoSuchProcess):
            failing.kill()
    is_met = max(times) <= TARGET_TAKE_OVER
    print_row(failure, *(f"{t:.1f}" for t in times), verdict(f"in {TARGET_TAKE_OVER} s", is_met))
    return is_met


def run(games: Sequence[str], tables: int, seconds: float) -> bool:
    """Print the results, and return whether the targets were met."""
    if programs() is None:
        print("\nTwo servers were not measured: PostgreSQL is not installed.")
        return False
    with Cluster(durable=True) as cluster:
        delays = ("median ms", "99% ms", "max ms")
        costs = (f"CPU ms a move, {part}" for part in ("first", "second", "PostgreSQL"))
        needs = f"{MANY_TABLES:,} tables need"
        print_head("game", "engine", "moves", "lost", *delays, *costs, "MB", needs, "targets")
        results = [uvloop.run(measure_load(cluster, game, tables, seconds)) for game in games]
        print_head("one server is", "s until bots move on", "s until clocks do", "target")
        results += [uvloop.run(measure_take_over(cluster, failure)) for failure in FAILURES]
    return all(results)
