"""The examples of learning still run, for a moment each. How well they learn is not tested."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = [pytest.mark.long, pytest.mark.slow]


@pytest.fixture
def run(tmp_path, monkeypatch):
    """In a folder of its own, since an example leaves its model where it is run."""
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[2]), prepend=os.pathsep)

    def run(command):
        line = [sys.executable, "-m", *f"examples.{command}".split()]
        return subprocess.check_output(line, cwd=tmp_path, text=True, timeout=600)

    return run


def test_self_play_saves_a_model_that_the_arena_can_seat(run, tmp_path):
    printed = run("self_play wands --rounds 1 --games 2")

    assert (tmp_path / "wands-self-play.npz").exists()
    assert re.search(
        r"8,192 steps.*against random.*: 2 games.*examples.self_play", printed, re.DOTALL
    )


def test_cfr_prints_the_exploitability_before_and_after(run):
    printed = run("cfr_tiny_wands --iterations 1")

    assert re.findall(r"(\d+) iterations.*exploitability 0\.\d+", printed) == ["0", "1"]
