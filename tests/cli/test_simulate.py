"""`conjury simulate`, as a person or a script uses it."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import polars
import pytest

from conjury.cli import progress

QUICK = "simulate wands --workers 1 --games 20"
LOUD = "id,name,kind,copies,target,effects\nboom,[bold]Boom[/],blast,30,self,damage 9\n"


def test_it_writes_a_report_and_says_where(run):
    outcome = run(QUICK)

    assert outcome.status == 0
    assert "Wands, 2 players: 20 games from seed 0, between medium bots" in outcome.out
    assert "Report: wands-balance.html" in outcome.out
    assert os.listdir() == ["wands-balance.html"]


def test_the_help_shows_how_to_name_a_bot_of_ones_own(run):
    assert "module:factory" in run("simulate --help").out


def test_the_json_has_the_figures_and_progress_stays_out_of_it(run, monkeypatch):
    monkeypatch.setattr(progress, "LOG_SECONDS", 0)

    outcome = run(f"{QUICK} --seed 4 --report out.html --rows out.csv --json")

    document = json.loads(outcome.out)
    assert (document["games"], document["seed"], document["rows"]) == (20, 4, "out.csv")
    assert set(document["figures"]["seats"][0]["wins"]) == {"value", "low", "high"}
    assert "Played 20 of 20 games." in outcome.err


def test_against_names_the_file_and_a_cards_name_stays_text(run):
    Path("loud.csv").write_text(f"{LOUD}zap,Zap,blast,30,chosen,damage 1\n")

    outcome = run(f"{QUICK} --games 150 --against loud.csv")

    assert "From the default set to loud.csv:" in outcome.out
    assert "[bold]Boom[/] is" in outcome.out


def test_a_sweep_judges_each_variant_with_each_number_of_players(run):
    for name in ("loud.csv", "other.csv"):
        Path(name).write_text(LOUD)

    outcome = run(f"{QUICK} --players 3,2-3 --against loud.csv --against other.csv --rows rows.csv")

    assert "Wands, 2 and 3 players: 20 games from seed 0" in outcome.out
    assert "do not show whether other.csv is fairer than the default set." in outcome.out
    rows = polars.read_csv("rows.csv").filter(seed=0).select("players", "set").rows()
    assert rows == [(n, s) for n in (2, 3) for s in ("the default set", "loud.csv", "other.csv")]


def test_a_bot_that_fails_leaves_a_report_of_the_games_before(run, monkeypatch):
    monkeypatch.setattr(sys, "path", sys.path.copy())
    Path("brittle.py").write_text(
        "import conjury\n"
        "made = []\n"
        "def make():\n"
        "    made.append(1)\n"
        "    return conjury.bot('random', 0) if len(made) < 20 else 1 / 0\n"
    )

    outcome = run(f"{QUICK} --bots brittle:make")

    del sys.modules["brittle"]
    assert outcome.status == 2
    assert "ZeroDivisionError" in outcome.err
    assert "Stopped after" in Path("wands-balance.html").read_text("utf-8")


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="needs process groups")
def test_ctrl_c_keeps_the_games_so_far(tmp_path):
    start = "from conjury.cli import main, progress; progress.LOG_SECONDS = 0; main()"
    line = "simulate wands --games 1000000 --workers 2 --rows rows.parquet --json"
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    command = [sys.executable, "-c", start, *line.split()]
    with subprocess.Popen(command, cwd=tmp_path, start_new_session=True, **pipes) as process:
        next(line for line in process.stderr if line.startswith("Played"))
        os.killpg(process.pid, signal.SIGINT)  # as a terminal does: the workers get it too
        out, err = process.communicate(timeout=120)

    document = json.loads(out)
    assert (process.returncode, document["interrupted"]) == (130, True)
    assert "Traceback" not in err
    seeds = polars.read_parquet(tmp_path / "rows.parquet")["seed"].to_list()
    assert seeds == list(range(document["games"])) != []
    assert "of 1,000,000 games" in (tmp_path / "wands-balance.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("wnads", 'Did you mean "wands"'),
        ("wands --games 0", "games must be"),
        ("wands --seed -1", "seed must be"),
        ("wands --workers 0", "workers must be"),
        ("wands --bots meduim", 'Did you mean "medium"'),
        ("wands --seconds nan", "seconds must be"),
        ("wands --against missing.csv", "missing.csv"),
        ("claim --against mine.csv", "faction"),
        ("ferry --against mine.csv", "has no card file"),
        ("wands --rows rows.xlsx", "must end in .parquet or .csv"),
        ("wands --rows nowhere/rows.csv", "its folder does not exist"),
        ("wands --report r.pdf", "ends in .html or .htm"),
        ("wands --against mine.csv --against other.csv", "other.csv"),
        ("wands --players 2-9", "players must be"),
        ("wands --players two", "--players takes"),
        ("wands --players 2,3 -o players=4", "but not both"),
        ("wands --report .", "that is a folder"),
        ("wands --against mine.csv --rows ./mine.csv", "--rows and --against both name"),
        ("wands -o cards=mine.csv --report mine.csv", "--report and cards both name"),
        ("wands --scheduler=", "address is empty"),
    ],
)
def test_bad_input_names_its_cause_and_changes_no_file(line, cause, run, ferry):
    before = {"mine.csv": LOUD, "wands-balance.html": "an earlier report"}
    for name, text in before.items():
        Path(name).write_text(text)

    outcome = run(f"simulate {line}")

    assert outcome.status == 2
    assert cause in outcome.err
    assert {path.name: path.read_text() for path in Path().iterdir()} == before
