"""The server under load, on loopback: `make bench-load`, or `python -m benchmarks.load --help`.

Each run starts a server of its own, in another process, and seats two people at each table with a
live socket each. Every table has a move due every 2 seconds, at a random offset. A move's delay
runs from when it was due, not when it was sent, until the other player's socket has it. A table
whose game ends is replaced at once, so making tables is part of the load. Processor time is the
server's while the moves are made, divided by their number.

The scenario `pages` runs in every game, on this Conjury and then on the peer. The rest run in the
first game, on this Conjury alone. `two-servers` is described in benchmarks/load_two_servers.py.
"""

import argparse
import asyncio
import tempfile
from dataclasses import dataclass
from pathlib import Path
from statistics import median, quantiles

import uvloop

import conjury
from benchmarks import load_two_servers
from benchmarks.load_client import Crowd
from benchmarks.load_server import ServerProcess
from benchmarks.peer import RELEASE, Peer, build_peer
from benchmarks.tables import print_head, print_row, print_setup, verdict

TWO_SERVERS = "two-servers"
TARGET_MS = 100
TARGET_MB = 300
TARGET_SHARE = 0.5  # of the peer's processor time a move
HUGE_STACK = Path(__file__).parents[1] / "tests" / "fixtures" / "cards" / "huge_stack.csv"


@dataclass(frozen=True)
class Scenario:
    title: str
    pages: bool = True
    commit_delay: float = 0.0
    stored_factor: int = 0
    bot_tables: int = 0
    huge_stack: bool = False


SCENARIOS = {
    "pages": Scenario("page sockets"),
    "json": Scenario("JSON routes", pages=False),
    "slow-disk": Scenario("10 ms a commit", commit_delay=0.010),
    "stored": Scenario("10x tables stored", stored_factor=10),
    "bots": Scenario("20 tables of hard bots", bot_tables=20),
    "huge-stack": Scenario("one table of huge stacks", huge_stack=True),
}


@dataclass(frozen=True)
class Result:
    engine: str
    delays_ms: list[float]
    lost: int
    processor_ms: float
    megabytes: float
    start_up: float

    @property
    def slow_ms(self) -> float:
        return quantiles(self.delays_ms, n=100, method="inclusive")[98]

    def cells(self) -> list[object]:
        delays = (median(self.delays_ms), self.slow_ms, max(self.delays_ms))
        return [
            self.engine,
            len(self.delays_ms),
            self.lost,
            *(f"{delay:.0f}" for delay in delays),
            f"{self.processor_ms:.2f}",
            f"{self.megabytes:.0f}",
            f"{self.start_up:.1f}",
        ]

    def targets(self, scenario: Scenario) -> dict[str, bool]:
        if scenario.huge_stack:
            return {"none lost": not self.lost, "all within 1 s": max(self.delays_ms) < 1000}
        return {
            "none lost": not self.lost,
            f"99% within {TARGET_MS} ms": self.slow_ms <= TARGET_MS,
            f"under {TARGET_MB} MB": self.megabytes < TARGET_MB,
        }


async def measure(
    peer: Peer | None, scenario: Scenario, game: str, tables: int, seconds: float
) -> Result:
    with tempfile.TemporaryDirectory() as folder:
        data = Path(folder)
        if scenario.stored_factor:
            with ServerProcess(peer, data) as server:
                crowd = Crowd(server.port, game, False)
                await crowd.open_tables(tables * scenario.stored_factor, ["human", "human"])
        with ServerProcess(peer, data, scenario.commit_delay) as server:
            crowd = Crowd(server.port, game, scenario.pages)
            await crowd.sit(tables)
            others = [crowd.keep_bots_busy() for _ in range(scenario.bot_tables)]
            others += [crowd.watch_huge_stacks(HUGE_STACK)] if scenario.huge_stack else []
            before, peak = server.processor_seconds(), 0.0
            playing = asyncio.create_task(crowd.play(seconds, others))
            while not playing.done():
                peak = max(peak, server.megabytes())
                await asyncio.wait([playing], timeout=1)
            tally, used = playing.result(), server.processor_seconds() - before
            server.kill()
        with ServerProcess(peer, data) as again:
            lost = tally.unanswered + await Crowd(again.port, game, False).missing(tally)
    delays = [1000 * delay for delay in tally.delays]
    return Result(server.engine, delays, lost, 1000 * used / len(delays), peak, server.start_up)


def run(name: str, game: str, peer: Peer | None, wanted: argparse.Namespace) -> bool:
    """Print the peer's row, if there is one, and ours. Return whether the targets were met."""
    scenario = SCENARIOS[name]
    ours = uvloop.run(measure(None, scenario, game, wanted.tables, wanted.seconds))
    targets = ours.targets(scenario)
    if peer is not None:
        theirs = uvloop.run(measure(peer, scenario, game, wanted.tables, wanted.seconds))
        print_row(game, f"{scenario.title}, {peer.name}", *theirs.cells(), "")
        share = ours.processor_ms / theirs.processor_ms
        targets[f"CPU {share:.2f} of the peer's, at most {TARGET_SHARE}"] = share <= TARGET_SHARE
    verdicts = "; ".join(verdict(*target) for target in targets.items())
    print_row(game, scenario.title, *ours.cells(), verdicts)
    return all(targets.values())


def main() -> None:
    known = [*SCENARIOS, TWO_SERVERS]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenarios", nargs="*", help=f"of {', '.join(known)}; all by default")
    parser.add_argument("--game", action="append", help="repeatable; every game by default")
    parser.add_argument("--tables", type=int, default=500)
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument(
        "--peer", default=RELEASE, help="a git revision, a folder with a built conjury, or none"
    )
    wanted = parser.parse_args()
    if strange := set(wanted.scenarios) - set(known):
        parser.error(f"no such scenario: {', '.join(strange)}")
    names, games = wanted.scenarios or known, wanted.game or conjury.game_names()
    peer = build_peer(wanted.peer) if "pages" in names and wanted.peer != "none" else None
    print_setup(f"{wanted.tables} tables for {wanted.seconds:g} s")
    figures = ("moves", "lost", "median ms", "99% ms", "max ms", "CPU ms a move", "MB", "start s")
    if alone := [name for name in names if name in SCENARIOS]:
        print_head("game", "condition", "engine", *figures, "targets")
    results = [
        run(name, game, peer if name == "pages" else None, wanted)
        for name in alone
        for game in (games if name == "pages" else games[:1])
    ]
    if TWO_SERVERS in names:
        results.append(load_two_servers.run(games, wanted.tables, wanted.seconds))
    raise SystemExit(0 if all(results) else 1)


if __name__ == "__main__":
    main()
