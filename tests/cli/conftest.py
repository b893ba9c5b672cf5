import io
from dataclasses import dataclass

import pytest

from conjury.cli import main, play


@dataclass
class Outcome:
    status: int
    out: str
    err: str


class Keyboard(io.StringIO):
    """Input that passes for a person's."""

    def isatty(self):
        return True


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    """Runs the command in a scratch folder, which also stands in for the user's data folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(play, "user_data_path", lambda *_, **__: tmp_path / "data")
    for setting in ("FORCE_COLOR", "TTY_COMPATIBLE"):
        monkeypatch.delenv(setting, raising=False)

    def run(line, typed="", keyboard=False):
        monkeypatch.setattr("sys.stdin", (Keyboard if keyboard else io.StringIO)(typed))
        with pytest.raises(SystemExit) as stop:
            main(line.split())
        return Outcome(stop.value.code, *capsys.readouterr())

    return run
