"""How long a person waits for each of a bot's moves at a real table.

python -m benchmarks.answers [GAME ...] [--moves N] [--bot LEVEL]

A program plays at random against the bot, on a server of its own with the usual settings. A wait
runs from the position in which the bot is to move until the next one arrives on the live socket.
"""

import argparse
import json
import random
import tempfile
from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path
from statistics import median
from time import perf_counter

import httpx
from websockets.sync.client import connect

import conjury
from benchmarks.load_server import ServerProcess
from benchmarks.tables import print_head, print_row, print_setup, verdict
from conjury.lab.tuning import MEASURING_SEEDS

ABOUT_A_SECOND = 1.25


def waits_in_a_game(http: httpx.Client, game: str, bot: str, seed: int) -> Iterator[float]:
    request = {"game": game, "seats": ["human", bot], "seed": seed}
    table = http.post("/api/tables", json=request).raise_for_status().json()
    path, token, rng = f"/api/tables/{table['id']}", table["tokens"][0], random.Random(seed)
    with connect(f"ws://{http.base_url.netloc.decode()}{path}/live", proxy=None) as socket:
        socket.send(json.dumps({"token": token}))
        now = json.loads(socket.recv())
        while not now["over"]:
            began, before = perf_counter(), now
            if now["to_move"] == 0:
                move = {"ply": now["ply"], "move": rng.choice(now["legal_moves"])}
                headers = {"authorization": f"Bearer {token}"}
                http.post(f"{path}/moves", json=move, headers=headers).raise_for_status()
            while now["ply"] == before["ply"]:
                now = json.loads(socket.recv())
            if before["to_move"] == 1:
                yield perf_counter() - began


def measure(game: str, bot: str, moves: int) -> list[float]:
    """The server is new, so the first wait includes starting the bot's process."""
    with (
        tempfile.TemporaryDirectory() as folder,
        ServerProcess(None, Path(folder)) as server,
        httpx.Client(base_url=f"http://127.0.0.1:{server.port}", trust_env=False) as http,
    ):
        games = (waits_in_a_game(http, game, bot, seed) for seed in count(MEASURING_SEEDS))
        return list(islice((wait for waits in games for wait in waits), moves))


def main() -> int:
    parser = argparse.ArgumentParser(description="Measure the wait for a bot's moves at a table.")
    parser.add_argument("games", nargs="*", metavar="GAME", help="all by default")
    parser.add_argument("--moves", type=int, default=100)
    parser.add_argument("--bot", choices=("hard", "master"), default="hard")
    asked = parser.parse_args()
    print_setup(asked.bot, f"{asked.moves} moves a game")
    print_head("game", "first s", "median s", "longest s", "target")
    met = []
    for game in asked.games or conjury.game_names():
        waits = measure(game, asked.bot, asked.moves)
        met.append(max(waits) <= ABOUT_A_SECOND)
        figures = (f"{wait:.2f}" for wait in (waits[0], median(waits), max(waits)))
        print_row(game, *figures, verdict(ABOUT_A_SECOND, met[-1]))
    return 0 if all(met) else 1


if __name__ == "__main__":
    raise SystemExit(main())
