"""Makes an empty virtual environment with pip in it, even where Python has no ensurepip.

Debian and Ubuntu ship it so. The argument is the folder, which is emptied.
"""

import sys
import venv
from pathlib import Path

from scripts.shell import say, succeeds


def create(folder: Path) -> None:
    say(f"Making the environment {folder} with Python {sys.version.split()[0]}")
    venv.create(folder, clear=True, symlinks=True)
    python = folder / "bin" / "python"
    ways: list[list[object]] = [
        [python, "-m", "ensurepip"],
        [sys.executable, "-m", "pip", "--python", python, "install", "pip"],
        ["pip3", "--python", python, "install", "pip"],
        ["uv", "pip", "install", "--python", python, "pip"],
        ["virtualenv", "--python", sys.executable, folder],
    ]
    for wheel in Path(sys.base_prefix).glob("share/python-wheels/pip-*.whl"):
        ways.append([python, wheel / "pip", "install", "--no-index", wheel])
    if not any(succeeds(*way) for way in ways):
        raise SystemExit(
            "This Python has no ensurepip, and there is no pip, uv or virtualenv to use "
            'instead. On Debian or Ubuntu, "sudo apt install python3-venv" adds it.'
        )


if __name__ == "__main__":
    if not sys.argv[1].startswith(".venv"):
        raise SystemExit("The folder is emptied, so its name must start with .venv.")
    create(Path(sys.argv[1]))
