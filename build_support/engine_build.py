"""Puts the compiled engine beside its sources: all of it, or none."""

import os
import shutil
import subprocess
import sys
from contextlib import suppress
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from tempfile import TemporaryDirectory

from engine_sources import cache_key

BUILDS_KEPT = 6

_COMPILER = Path(__file__).resolve().with_name("engine_compiler.py")
_BINARY_SUFFIXES = (".so", ".pyd")
_MODES = {"": None, "auto": None, "0": False, "no": False, "1": True, "yes": True}


class CannotCompile(Exception):
    """The message says why, as a clause."""


def add_compiled_engine(src: Path) -> bool:
    """Whether it was added. CONJURY_COMPILE=0 skips it, and =1 makes its lack an error."""
    setting = os.environ.get("CONJURY_COMPILE", "").lower()
    if setting not in _MODES:
        raise SystemExit(f"CONJURY_COMPILE must be 0, 1 or auto, not {setting!r}.")
    try:
        if _MODES[setting] is False:
            raise CannotCompile("CONJURY_COMPILE turns compiling off")
        if not compiler_works():
            raise CannotCompile("there is no working C compiler, or Python's headers are missing")
        _add(src)
    except CannotCompile as reason:
        if _MODES[setting]:
            raise SystemExit(f"Conjury's engine cannot be compiled: {reason}.") from None
        _say(f"installing the plain engine, since {reason}. Games are the same; bots are slower.")
        return False
    return True


def compiler_works() -> bool:
    with TemporaryDirectory(prefix="conjury-probe-") as folder:
        trial = subprocess.run(
            [sys.executable, _COMPILER, "probe"], cwd=folder, capture_output=True
        )
    return trial.returncode == 0


def cache_folder() -> Path:
    if chosen := os.environ.get("CONJURY_BUILD_CACHE"):
        return Path(chosen).expanduser()
    base = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA")
    return Path(base or os.path.expanduser("~/.cache")) / "conjury" / "builds"


def _add(src: Path) -> None:
    try:
        cached = cache_folder() / f"engine-{cache_key(src, version('mypy'))}.zip"
    except PackageNotFoundError:
        raise CannotCompile("mypy is missing from the build environment") from None
    if _restore(cached, src):
        _say("using the compiled engine from an earlier build.")
        return
    _say("compiling the engine.")
    with TemporaryDirectory(prefix="conjury-mypyc-") as folder:
        binaries = _compile(src, Path(folder))
        shutil.copytree(binaries, src, dirs_exist_ok=True)
        if not _loads(src):
            _remove_binaries(src)
            raise CannotCompile("the compiled engine does not load")
        with suppress(OSError):  # an unwritable cache only costs time
            _remember(binaries, cached)


def _compile(src: Path, workshop: Path) -> Path:
    shutil.copytree(src / "conjury", workshop / "conjury")
    if subprocess.run([sys.executable, _COMPILER, "compile"], cwd=workshop).returncode != 0:
        raise CannotCompile("compiling failed, as shown above")
    return workshop / "binaries"


def _loads(src: Path) -> bool:
    check = "import sys; sys.path.insert(0, ''); import conjury; sys.exit(not conjury.COMPILED)"
    return subprocess.run([sys.executable, "-B", "-c", check], cwd=src).returncode == 0


def _restore(cached: Path, src: Path) -> bool:
    """A zip's checksums tell a damaged entry of the cache from a whole one."""
    try:
        shutil.unpack_archive(cached, src)
        whole = _loads(src)
    except Exception:  # missing, unreadable or damaged in any way, it is compiled afresh
        whole = False
    if not whole:
        _remove_binaries(src)
        return False
    with suppress(OSError):
        cached.touch()
    return True


def _remember(binaries: Path, cached: Path) -> None:
    cached.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=cached.parent) as folder:
        Path(shutil.make_archive(f"{folder}/draft", "zip", binaries)).replace(cached)
    builds = sorted(cached.parent.glob("engine-*.zip"), key=lambda path: path.stat().st_mtime)
    for old in builds[:-BUILDS_KEPT]:
        old.unlink()


def _remove_binaries(src: Path) -> None:
    for path in list(src.rglob("*")):
        if path.suffix in _BINARY_SUFFIXES:
            path.unlink()


def _say(message: str) -> None:
    print(f"Conjury: {message}", file=sys.stderr, flush=True)
