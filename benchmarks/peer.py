"""Another revision of Conjury, built so that a benchmark can run it beside this one.

python -m benchmarks.peer [REVISION] builds it ahead of time, and prints its folder.
"""

import os
import re
import shutil
import subprocess
import sys
import tomllib
from dataclasses import dataclass
from importlib.metadata import PackageNotFoundError, distribution
from pathlib import Path
from tempfile import TemporaryDirectory

RELEASE = "5933f4b"
ROOT = Path(__file__).resolve().parents[1]
BUILDS = ROOT / ".venv-peers"


@dataclass(frozen=True)
class Peer:
    """`folder` holds the package `conjury`, ready to import."""

    name: str
    folder: Path

    @property
    def environment(self) -> dict[str, str]:
        """For a process of this Python that is to import the peer in place of this Conjury."""
        return {**os.environ, "PYTHONPATH": str(self.folder)}


def build_peer(wanted: str = RELEASE, repository: Path = ROOT, builds: Path = BUILDS) -> Peer:
    """A git revision, built once for each commit and Python, or a folder that is built already."""
    if (Path(wanted) / "conjury" / "__init__.py").is_file():
        return Peer(Path(wanted).resolve().name, Path(wanted).resolve())
    git = ["git", "-C", repository]
    commit = _run(
        [*git, "rev-parse", "--verify", "--short", "--end-of-options", f"{wanted}^{{commit}}"],
        f'"{wanted}" is neither a revision of this clone nor a folder that holds conjury/.',
    )
    plain = "-plain" * (os.environ.get("CONJURY_COMPILE", "").lower() in ("0", "no"))
    folder = builds / f"{commit}-{sys.implementation.cache_tag}{plain}"
    if not folder.is_dir():
        print(f"Building {commit}. This takes a few minutes, once.", file=sys.stderr, flush=True)
        builds.mkdir(exist_ok=True)
        with TemporaryDirectory(dir=builds) as scratch:
            archive, source, built = (Path(scratch, name) for name in ("a.tar", "source", "built"))
            _run([*git, "archive", "--output", archive, commit], "git could not export it.")
            shutil.unpack_archive(archive, source)
            _install(source, built)
            built.rename(folder)  # last, so that an interrupted build is never taken for whole
    return Peer(commit, folder)


def _install(source: Path, target: Path) -> None:
    """Both sides share this environment's libraries. The peer adds only those that it lacks."""
    pip = [sys.executable, "-m", "pip", "install", "--target", target]
    _run([*pip, "--no-deps", source], "That revision could not be built.")
    project = tomllib.loads((source / "pyproject.toml").read_text("utf-8"))["project"]
    if lacking := [each for each in project.get("dependencies", []) if not _is_installed(each)]:
        pins = ["--constraint", source / "constraints.txt"]
        _run([*pip, *pins, *lacking], "That revision's libraries could not be installed.")


def _is_installed(requirement: str) -> bool:
    try:
        distribution(re.split(r"[^\w.-]", requirement)[0])
    except PackageNotFoundError:
        return False
    return True


def _run(command: list, failure: str) -> str:
    try:
        done = subprocess.run(command, capture_output=True, text=True)
    except OSError as error:
        raise SystemExit(f"{failure} {error}") from None
    if done.returncode:
        raise SystemExit(f"{done.stdout}{done.stderr}{failure}")
    return done.stdout.strip()


if __name__ == "__main__":
    print(build_peer(*sys.argv[1:2]).folder)
