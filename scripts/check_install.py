"""Installs Conjury as a user would, into an empty environment outside the checkout, and tries it.

Run it with the Python of `.venv-test`, as `make test-install` does.
"""

import argparse
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from scripts.shell import ROOT, say

_CONSTRAINTS = ROOT / "constraints.txt"
_WHEELS = Path(sys.prefix) / "wheels"  # make empties it for each build
_TRIAL = Path(__file__).with_name("try_installed.py")
_FERRY = ROOT / "examples" / "ferry"
_LEFTOVERS = shutil.ignore_patterns(".*", "__pycache__", "*.egg-info", "build", "node_modules")


def _run(*command: object, folder: Path) -> None:
    """Nothing of the checkout is within its reach. What it says is shown only if it fails."""
    outside = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    words = [str(word) for word in command]
    run = subprocess.run(
        words,
        cwd=folder,
        env=outside,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        errors="replace",
    )
    if run.returncode != 0:
        raise SystemExit(f"{run.stdout}\nThis failed, as shown above: {' '.join(words)}")


def built_wheel(_: Path) -> str:
    wheels = list(_WHEELS.glob("*.whl"))
    if not wheels:
        raise SystemExit(f"{sys.prefix} holds no wheel. make test builds one in .venv-test.")
    return str(wheels[0])


def source_archive(folder: Path) -> str:
    copy = shutil.copytree(ROOT, folder / "copy", ignore=_LEFTOVERS)
    build = "import sys; sys.path[0] = 'build_support'; from conjury_backend import build_sdist"
    _run(sys.executable, "-c", f"{build}; build_sdist({str(folder)!r})", folder=copy)
    shutil.rmtree(copy)
    return str(next(folder.glob("*.tar.gz")))


def git_url(_: Path) -> str:
    """It installs what is committed."""
    if not (ROOT / ".git").exists():
        raise SystemExit(f"{ROOT} is not a git clone, so it has no git URL.")
    return f"git+{ROOT.as_uri()}"


SOURCES: dict[str, Callable[[Path], str]] = {
    "wheel": built_wheel,
    "archive": source_archive,
    "git": git_url,
}


def check(source: str, compiled: bool) -> None:
    """Ferry is installed too, as any game from another package would be."""
    started = time.monotonic()
    say(f"Installing into an empty environment, from: {source}")
    with TemporaryDirectory(prefix="conjury-install-") as name:
        folder = Path(name)
        python = folder / "venv" / "bin" / "python"
        wanted = [
            SOURCES[source](folder),
            shutil.copytree(_FERRY, folder / "ferry", ignore=_LEFTOVERS),
        ]
        _run(sys.executable, "-m", "venv", "--without-pip", "venv", folder=folder)
        pip = [sys.executable, "-m", "pip", "--disable-pip-version-check", "--python", python]
        _run(*pip, "install", "--no-compile", "--constraint", _CONSTRAINTS, *wanted, folder=folder)
        _run(python, "-I", _TRIAL, "compiled" if compiled else "plain", folder=folder)
    say(f"It plays and serves, after {time.monotonic() - started:.0f} seconds")


def check_built_wheel(compiled: bool) -> None:
    """Once for each wheel, so that testing again needs neither the time nor the network."""
    tried = _WHEELS / "tried"
    inputs = [_TRIAL, *_FERRY.glob("conjury_ferry/*.*")]
    if not tried.exists() or any(path.stat().st_mtime > tried.stat().st_mtime for path in inputs):
        check("wheel", compiled)
        tried.touch()


def main() -> None:
    import conjury

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=SOURCES, help="by default, the archive and the git URL")
    only = parser.parse_args().only
    for source in [only] if only else ["archive", "git"]:
        check(source, conjury.COMPILED)


if __name__ == "__main__":
    main()
