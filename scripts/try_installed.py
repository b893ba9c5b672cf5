"""Tries an installed Conjury, with no extra but with Ferry, by the Python that it is installed for.

The argument is the engine that it must have: `compiled` or `plain`.
"""

import json
import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path
from socket import create_connection
from threading import Timer

from websockets.sync.client import connect

import conjury

COMMAND = str(Path(sys.executable).with_name("conjury"))
GAMES = ["claim", "ferry", "first-class", "wands"]
SMALL_BUDGET = ("--iterations", "20", "--workers", "1")
PATIENCE = 120  # seconds, only so that a broken install ends


def run(*arguments: str, status: int = 0) -> str:
    done = subprocess.run([COMMAND, *arguments], capture_output=True, text=True, timeout=PATIENCE)
    said = done.stdout + done.stderr
    assert done.returncode == status, f"conjury {' '.join(arguments)}: {said}"
    return said


def try_the_package(engine: str) -> None:
    package = Path(conjury.__file__).parent
    assert package.is_relative_to(sys.prefix), f"{package} is not the installed package"
    assert (package / "py.typed").exists(), "py.typed is missing"
    assert f"{engine} engine" in run("--version")
    assert conjury.game_names() == GAMES, conjury.game_names()


def try_the_terminal() -> None:
    for game in GAMES:
        run("play", game, "--seats", "medium,random", "--seed", "1", "--save", f"{game}.json")
        assert json.loads(Path(f"{game}.json").read_bytes())["result"]["winners"]
    assert "Ferry" in run("review", "ferry.json")
    assert "2 games" in run("arena", "ferry", "--bots", "hard,easy", "--games", "2", *SMALL_BUDGET)


def try_missing_extras() -> None:
    assert 'pip install ".[lab]"' in run("simulate", "wands", status=2)
    try:
        conjury.rl.env("wands")
    except conjury.ConjuryError as error:
        assert 'pip install ".[rl]"' in str(error), error
    else:
        raise AssertionError("the rl extra came without being asked for")


@contextmanager
def server() -> Iterator[int]:
    """`conjury serve` on a free loopback port."""
    command = [COMMAND, "serve", "--port", "0", "--data", "tables"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        watchdog = Timer(PATIENCE, process.kill)
        watchdog.start()
        try:
            assert process.stdout is not None
            yield int(process.stdout.readline().rpartition(":")[2])
        finally:
            process.terminate()
            process.wait()
            watchdog.cancel()


def fetch(port: int, path: str, body: object = None) -> str:
    connection = HTTPConnection("127.0.0.1", port, timeout=PATIENCE)
    if body is None:
        connection.request("GET", path)
    else:
        connection.request("POST", path, json.dumps(body), {"Content-Type": "application/json"})
    answer = connection.getresponse()
    text = answer.read().decode(errors="replace")
    assert answer.status in (200, 201), f"{path}: {answer.status} {text[:300]}"
    return text


def try_the_table(port: int) -> None:
    """Each game's pages, all that they load, and its board."""
    pages = [fetch(port, "/")]
    for game in GAMES:
        assert f"/games/{game}" in pages[0], f"the home page lacks {game}"
        request = {"game": game, "seats": ["human", "easy"]}
        table = json.loads(fetch(port, "/api/tables", request))["id"]
        paths = (f"/games/{game}", f"/games/{game}/rules", f"/t/{table}")
        pages += [fetch(port, path) for path in paths]
        board = _first_board(port, table)
        assert ("plain-board" in board) == (game == "ferry"), (
            f"{game} has the wrong board: {board[:300]}"
        )
    loaded = set(re.findall(r'<(?:link|script|img)\b[^>]*?(?:href|src)="(/[^"]+)"', "".join(pages)))
    assert any(".js" in path for path in loaded) and any(".css" in path for path in loaded)
    for path in loaded:
        fetch(port, path)


def _first_board(port: int, table: str) -> str:
    line = create_connection(("127.0.0.1", port))  # made here, so that no proxy is asked
    with connect(f"ws://127.0.0.1:{port}/t/{table}/socket", sock=line, max_size=None) as socket:
        socket.send(json.dumps({"watch": True}))
        while "<div" not in (message := str(socket.recv(PATIENCE))):
            pass
        return message


if __name__ == "__main__":
    try_the_package(sys.argv[1])
    try_the_terminal()
    try_missing_extras()
    with server() as port:
        try_the_table(port)
