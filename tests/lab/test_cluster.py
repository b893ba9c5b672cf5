"""Simulations on a real `dask scheduler`, whose workers are processes of their own."""

import json
import socket
import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path

import polars
import psutil
import pytest
from distributed import Client

import conjury
from conjury.bots.master.model import read_model
from conjury.lab import cluster
from conjury.lab.balance import Simulation
from conjury.lab.cluster import ClusterError
from conjury.lab.fixes import suggest_fixes
from conjury.lab.training import Training
from tests.lab.fixes.sets import DOOM, duel

pytestmark = pytest.mark.slow

PATIENCE = 120  # seconds, only so that a broken test ends
LOCAL = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


class Dask:
    def __init__(self, folder):
        self.folder = folder
        self.processes = []

    def start(self, *arguments):
        with (self.folder / "dask.log").open("ab") as log:
            command = [sys.executable, "-m", "dask", *arguments, *LOCAL]
            self.processes.append(
                subprocess.Popen(command, stdout=log, stderr=log, cwd=self.folder)
            )
        return self.processes[-1]

    def start_scheduler(self):
        note = self.folder / "scheduler.json"
        self.scheduler = self.start("scheduler", "--port", "0", "--scheduler-file", str(note))
        deadline = time.monotonic() + PATIENCE
        while not (note.exists() and note.read_text().endswith("}")):
            assert time.monotonic() < deadline, (self.folder / "dask.log").read_text()
            time.sleep(0.1)
        self.address = json.loads(note.read_text())["address"]

    def start_worker(self, name):
        """With no nanny, so that the process is the worker and nobody revives it."""
        flags = ["--nthreads", "1", "--no-nanny", "--name", name]
        return self.start("worker", self.address, *flags, "--local-directory", str(self.folder))


@pytest.fixture
def dask(tmp_path):
    own = Dask(tmp_path)
    try:
        own.start_scheduler()
        yield own
    finally:
        for process in own.processes:
            process.kill()
            process.wait()


def test_losing_a_worker_changes_nothing_and_losing_the_scheduler_keeps_the_games(dask, tmp_path):
    workers = {name: dask.start_worker(name) for name in ("doomed", "survivor")}
    simulation = Simulation(conjury.load("wands"), 1500, seed=9)
    alone = simulation.run(1, rows=tmp_path / "alone.parquet")
    killed_at = []

    with Client(dask.address, set_as_default=False) as client:
        client.wait_for_workers(2, timeout=PATIENCE)
        known = client.scheduler_info()["workers"]
        (doomed,) = [address for address in known if known[address]["name"] == "doomed"]

        def kill_in_the_middle_of_a_batch(done):
            if not killed_at and done >= 50 and client.processing()[doomed]:
                workers["doomed"].kill()
                killed_at.append(done)

        shared = simulation.run(
            progress=kill_in_the_middle_of_a_batch,
            scheduler=dask.address,
            rows=tmp_path / "shared.parquet",
        )
        assert len(client.nthreads()) == 1

    assert 0 < killed_at[0] < 1500
    assert shared == alone
    rows = [polars.read_parquet(tmp_path / f"{name}.parquet") for name in ("alone", "shared")]
    assert rows[0].equals(rows[1])

    endless = Simulation(conjury.load("wands"), 1_000_000, seed=9)
    with pytest.raises(ClusterError, match="was lost"):
        endless.play(progress=lambda _: dask.scheduler.kill(), scheduler=dask.address)
    kept = Simulation(conjury.load("wands"), endless.played, seed=9).run(1)
    assert endless.report() == replace(kept, planned=1_000_000, interrupted=True)


def test_training_on_a_cluster_learns_what_it_does_alone(dask, tmp_path):
    dask.start_worker("only")

    Training("wands", tmp_path / "alone.npz", games=96).run(workers=1)
    Training("wands", tmp_path / "shared.npz", games=96).run(scheduler=dask.address)

    alone, shared = (read_model(tmp_path / f"{name}.npz") for name in ("alone", "shared"))
    assert shared.header.games == 96
    assert shared.weights["last"].any()
    assert (shared.weights["last"] == alone.weights["last"]).all()


def test_a_search_for_fixes_on_a_cluster_finds_what_it_does_alone(dask):
    dask.start_worker("only")

    shared = suggest_fixes(duel(DOOM), 1000, edits=1, scheduler=dask.address)

    assert shared.found
    assert shared == suggest_fixes(duel(DOOM), 1000, edits=1, workers=1)


def test_a_cluster_with_no_worker_is_not_waited_on_for_ever(dask, monkeypatch):
    monkeypatch.setattr(cluster, "NO_WORKER_SECONDS", 0.5)

    with pytest.raises(ClusterError, match="has had no worker"):
        Simulation(conjury.load("wands"), 10).play(scheduler=dask.address)


def test_an_address_where_no_scheduler_listens_is_named(monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.3)

    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{unused.getsockname()[1]}"
        with pytest.raises(ClusterError, match=f'No Dask scheduler answers at "{address}"'):
            Simulation(conjury.load("wands"), 10).play(scheduler=address)


def test_the_manual_s_commands_have_the_flags_that_keep_every_port_on_this_machine(dask):
    page = (Path(__file__).parents[2] / "docs" / "balance.md").read_text("utf-8")
    commands = [line for line in page.splitlines() if line.startswith("dask ")]

    method = "net_connections" if psutil.version_info >= (6,) else "connections"
    sockets = getattr(psutil.Process(dask.scheduler.pid), method)()

    assert {each.laddr.ip for each in sockets if each.status == "LISTEN"} == {"127.0.0.1"}
    assert len(commands) == 2
    assert all("--host 127.0.0.1 --dashboard-address 127.0.0.1:" in line for line in commands)
