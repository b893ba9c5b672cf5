import subprocess
import sys
from importlib import import_module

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
