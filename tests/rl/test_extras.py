import subprocess
import sys
import tomllib
from importlib import import_module
from pathlib import Path

import pytest

import conjury

HEAVY = (
    "fastapi starlette uvicorn jinja2 sqlalchemy rich typer "
    "numpy scipy polars matplotlib distributed gymnasium pettingzoo pyspiel"
)


def test_importing_conjury_and_playing_load_no_web_data_or_learning_library():
    script = (
        "import sys, conjury, conjury.rl\n"
        "for name in conjury.game_names(): conjury.load(name).start(0)\n"
        "print(*sys.modules)"
    )

    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()

    assert "conjury.games.claim" in loaded and not set(loaded) & set(HEAVY.split())


@pytest.mark.parametrize(
    ("function", "library"),
    [
        ("env", "pettingzoo"),
        ("gym_env", "gymnasium"),
        ("openspiel_game", "pyspiel"),
        ("encoder", "numpy"),
    ],
)
def test_a_missing_library_gives_the_command_that_installs_it(function, library, monkeypatch):
    monkeypatch.setitem(sys.modules, library, None)

    with pytest.raises(conjury.ConjuryError, match=rf'needs {library}.*pip install "\.\[rl\]"'):
        getattr(conjury.rl, function)("wands")


def test_so_does_the_module_that_registers_openspiel_s_games(monkeypatch):
    monkeypatch.setitem(sys.modules, "pyspiel", None)
    monkeypatch.delitem(sys.modules, "conjury.rl.openspiel", raising=False)

    with pytest.raises(ImportError, match=r'needs pyspiel.*pip install "\.\[rl\]"'):
        import_module("conjury.rl.openspiel")


def test_a_slip_is_still_no_attribute():
    with pytest.raises(AttributeError, match="lode"):
        _ = conjury.lode


def test_pettingzoo_and_gymnasium_work_without_openspiel():
    script = (
        "import sys; sys.modules['pyspiel'] = sys.modules['open_spiel'] = None\n"
        "import conjury\n"
        "conjury.rl.env('wands').reset(); conjury.rl.gym_env('wands').reset()\n"
        "conjury.rl.openspiel_game('wands')"
    )

    ended = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)

    assert ended.stderr.endswith('only what this needs: pip install ".[openspiel]"\n')


def test_rl_installs_what_the_three_smaller_extras_do_and_only_one_brings_openspiel():
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))
    extras = project["project"]["optional-dependencies"]

    assert set(extras["rl"]) == {*extras["pettingzoo"], *extras["gymnasium"], *extras["openspiel"]}
    assert "spiel" not in str(extras["pettingzoo"] + extras["gymnasium"])
