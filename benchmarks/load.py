"""The server under load, on loopback: `make bench-load`, or `python -m benchmarks.load --help`.

Each run starts a server of its own, in another process, and seats two people at each table with a
live socket each. Every table has a move due every 2 seconds, at a random offset. A move's delay
runs from when it was due, not when it was sent, until the other player's socket has it. A table
whose game ends is replaced at once, so making tables is part of the load.
"""

import argparse
import asyncio
import tempfile
from dataclasses import dataclass
from pathlib import Path
from statistics import median, quantiles

import uvloop

import conjury
from benchmarks.load_client import Crowd, Tally
from benchmarks.load_server import ServerProcess

TARGET_MS = 100
TARGET_MB = 300


@dataclass(frozen=True)
class Scenario:
    title: str
    pages: bool = True
    commit_delay: float = 0.0
    stored_factor: int = 0
    bot_tables: int = 0


SCENARIOS = {
    "pages": Scenario("page sockets"),
    "json": Scenario("JSON routes", pages=False),
    "slow-disk": Scenario("page sockets, 10 ms a commit", commit_delay=0.010),
    "stored": Scenario("page sockets, 10x tables stored", stored_factor=10),
    "bots": Scenario("page sockets, 20 tables of hard bots", bot_tables=20),
}


async def measure(scenario: Scenario, game: str, tables: int, seconds: float) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        if scenario.stored_factor:
            with ServerProcess(Path(folder), 0.0) as server:
                await Crowd(server.port, game, False).store(tables * scenario.stored_factor)
        with ServerProcess(Path(folder), scenario.commit_delay) as server:
            crowd = Crowd(server.port, game, scenario.pages)
            playing = asyncio.create_task(crowd.play(tables, seconds, scenario.bot_tables))
            peak = 0.0
            while not playing.done():
                peak = max(peak, server.megabytes())
                await asyncio.wait([playing], timeout=1)
            tally = playing.result()
            server.kill()
        with ServerProcess(Path(folder), 0.0) as again:
            lost = tally.unanswered + await Crowd(again.port, game, False).missing(tally)
    return report(scenario, tally, lost, peak, server.start_up)


def report(scenario: Scenario, tally: Tally, lost: int, peak: float, start_up: float) -> bool:
    delays = [1000 * delay for delay in tally.delays]
    worst = quantiles(delays, n=100)[98]
    met = lost == 0 and worst <= TARGET_MS and peak < TARGET_MB
    print(
        f"{scenario.title:38}{len(delays):7}{lost:5}{median(delays):8.1f}{worst:8.1f}"
        f"{max(delays):8.1f}{peak:6.0f}{start_up:9.2f}  {'met' if met else 'MISSED'}",
        flush=True,
    )
    return met


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenarios", nargs="*", help=f"of {', '.join(SCENARIOS)}; all by default")
    parser.add_argument("--game", default="wands")
    parser.add_argument("--tables", type=int, default=500)
    parser.add_argument("--seconds", type=float, default=60)
    wanted = parser.parse_args()
    if strange := set(wanted.scenarios) - set(SCENARIOS):
        parser.error(f"no such scenario: {', '.join(strange)}")
    engine = "compiled" if conjury.COMPILED else "plain"
    print(f"{wanted.tables} tables of {wanted.game} for {wanted.seconds:g} s, {engine} engine.")
    print(f"Targets: no move lost, 99% within {TARGET_MS} ms, and under {TARGET_MB} MB.")
    print(
        f"{'':38}{'moves':>7}{'lost':>5}{'50% ms':>8}{'99% ms':>8}{'max ms':>8}{'MB':>6}  start s"
    )
    results = [
        uvloop.run(measure(SCENARIOS[name], wanted.game, wanted.tables, wanted.seconds))
        for name in wanted.scenarios or SCENARIOS
    ]
    raise SystemExit(0 if all(results) else 1)


if __name__ == "__main__":
    main()
