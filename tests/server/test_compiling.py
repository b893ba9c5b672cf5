"""`make play` opens the table on the plain engine, and a command compiles the other meanwhile."""

import os
import random
import shlex
import signal
from pathlib import Path

import psutil
import pytest

import conjury
from tests.server.clients import DUEL, Table, until
from tests.server.running import ColdServer, limits

SOURCE = Path(__file__).parents[2] / "src"


@pytest.fixture
def serve(tmp_path, monkeypatch):
    """A plain server whose compile is a shell script, which ends when `go` has been made."""
    (tmp_path / "site").mkdir()
    monkeypatch.setenv("PYTHONPATH", f"{tmp_path / 'site'}{os.pathsep}{SOURCE}")
    monkeypatch.chdir(tmp_path)

    def serve(ending):
        script = f"sleep 1000 & until [ -e go ]; do sleep 0.05; done; kill $!; {ending}"
        flags = ["--compile-with", shlex.join(["sh", "-c", script]), *limits(bot_workers=1)]
        return ColdServer(tmp_path / "data", *flags)

    return serve


def play_a_bot(server):
    """The bot begins, with a choice, so that no game ends without a worker's help."""
    table = Table(server, ["medium", "human"], options={"life": 2}, arrange=DUEL)
    table.finish(random.Random(1))
    assert table.read()["over"]


def has_compiled_worker(server):
    def is_compiled(process):
        try:
            return any("_core__mypyc" in part.path for part in process.memory_maps())
        except psutil.NoSuchProcess:
            return False

    return any(map(is_compiled, server.process.children()))


def says_that_bots_are_slow(server):
    notices = ['id="compiling"' in server.http.get(path).text for path in ("/", "/learn")]
    assert notices == [server.http.get("/compiling").json()] * 2
    return notices[0]


@pytest.mark.skipif(not conjury.COMPILED, reason="it hands over to the compiled engine")
@pytest.mark.skipif(not psutil.LINUX, reason="it reads the workers' memory maps")
def test_bots_move_to_the_compiled_engine_as_soon_as_it_is_there(serve):
    with serve(shlex.join(["ln", "-s", conjury.__path__[0], "site/conjury"])) as server:
        play_a_bot(server)
        assert (says_that_bots_are_slow(server), has_compiled_worker(server)) == (True, False)

        Path("go").touch()
        until(lambda: "The engine is compiled" in server.log())
        play_a_bot(server)

        assert (says_that_bots_are_slow(server), has_compiled_worker(server)) == (False, True)
    assert "Traceback" not in server.log()


def test_a_failed_compile_is_told_and_play_goes_on(serve):
    with serve("exit 1") as server:
        assert says_that_bots_are_slow(server)

        Path("go").touch()
        until(lambda: "The engine was not compiled" in server.log())

        assert not says_that_bots_are_slow(server)
        play_a_bot(server)


def test_ctrl_c_stops_the_compile_and_all_that_it_started(serve):
    with serve("exit 0") as server:
        until(lambda: len(server.process.children(recursive=True)) >= 2)
        server.http.get("/")
        started = server.process.children(recursive=True)

        server.process.send_signal(signal.SIGINT)
        server.process.wait(60)

    until(lambda: not any(p.is_running() and p.status() != psutil.STATUS_ZOMBIE for p in started))
    assert "Traceback" not in server.log()
