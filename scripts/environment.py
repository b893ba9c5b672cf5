"""Makes a virtual environment with Conjury in it, or brings one up to date.

It needs the standard library only, and returns at once when nothing has changed.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import time
import tomllib
from concurrent.futures import ThreadPoolExecutor, wait
from hashlib import sha256
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CONSTRAINTS = ROOT / "constraints.txt"


def say(message: str) -> None:
    print(f"==> {message}", flush=True)


def succeeds(*command: object) -> bool:
    try:
        return subprocess.run([str(part) for part in command], capture_output=True).returncode == 0
    except OSError:
        return False


def digest(*facts: object) -> str:
    return sha256(repr(facts).encode()).hexdigest()


def requirements(extras: list[str]) -> list[str]:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    optional = [name for extra in extras for name in project["optional-dependencies"][extra]]
    return [*project["dependencies"], *optional]


def sources_digest() -> str:
    """Covers all that goes into the wheel, and the settings that decide whether it is compiled."""
    paths = [ROOT / "pyproject.toml", ROOT / "MANIFEST.in", *ROOT.glob("build_support/*.py")]
    paths += [
        path
        for path in (ROOT / "src" / "conjury").rglob("*")
        if path.is_file() and "__pycache__" not in path.parts
    ]
    files = [(path.relative_to(ROOT), path.read_bytes()) for path in sorted(paths)]
    compiler = os.environ.get("CC") or shutil.which("cc")
    return digest(files, compiler, os.environ.get("CONJURY_COMPILE"))


class Environment:
    """Each finished stage leaves a stamp, so an interrupted set-up goes on where it stopped."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.python = folder / "bin" / "python"
        self.wheels = folder / "wheels"  # holds the one that is installed
        self._stamp_file = folder / "conjury-stamps.json"

    def stamps(self) -> dict[str, str]:
        try:
            return dict(json.loads(self._stamp_file.read_text(encoding="utf-8")))
        except (OSError, ValueError):
            return {}

    def stamp(self, stage: str, value: str) -> None:
        self._stamp_file.write_text(json.dumps({**self.stamps(), stage: value}), encoding="utf-8")

    def create(self) -> None:
        """Make the environment, unless this Python has already made it in this place."""
        identity = digest(sys.version, sys.base_prefix, self.folder)
        if self.stamps().get("python") == identity and self.python.exists():
            return
        say(f"Making the environment {self.folder.name} with Python {sys.version.split()[0]}")
        venv = [sys.executable, "-m", "venv", "--clear", "--without-pip", self.folder]
        if subprocess.run(venv).returncode != 0:
            raise SystemExit(f"Python could not make a virtual environment in {self.folder}.")
        self._add_pip()
        self.stamp("python", identity)

    def _add_pip(self) -> None:
        """Debian and Ubuntu ship Python without ensurepip, so any other installer will do."""
        ways: list[list[object]] = [
            [self.python, "-m", "ensurepip"],
            [sys.executable, "-m", "pip", "--python", self.python, "install", "pip"],
            ["pip3", "--python", self.python, "install", "pip"],
            ["uv", "pip", "install", "--python", self.python, "pip"],
            ["virtualenv", "--python", sys.executable, self.folder],
        ]
        for wheel in Path(sys.base_prefix).glob("share/python-wheels/pip-*.whl"):
            ways.append([self.python, wheel / "pip", "install", "--no-index", wheel])
        if not any(succeeds(*way) for way in ways):
            raise SystemExit(
                "This Python has no ensurepip, and there is no pip, uv or virtualenv to use "
                'instead. On Debian or Ubuntu, "sudo apt install python3-venv" adds it.'
            )

    def pip(self, *arguments: object) -> str:
        """Run pip, and show what it said only if it fails."""
        command = [self.python, "-m", "pip", "--disable-pip-version-check", *map(str, arguments)]
        outside = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
        run = subprocess.run(
            command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, errors="replace", env=outside
        )
        if run.returncode != 0:
            raise SystemExit(f"{run.stdout}\npip {arguments[0]} failed, as shown above.")
        return run.stdout

    def add_libraries(self, names: list[str]) -> None:
        wanted = digest(names, CONSTRAINTS.read_bytes())
        if self.stamps().get("libraries") != wanted:
            say("Installing the libraries")
            # Python compiles the few modules that are used, in far less time than all would take.
            self.pip("install", "--no-compile", "--constraint", CONSTRAINTS, *names)
            self.stamp("libraries", wanted)

    def add_project(self, names: list[str]) -> None:
        """Install Conjury from a wheel, which is built while the libraries download."""
        wanted = sources_digest()
        if self.stamps().get("project") == wanted and self.wheels.is_dir():
            self.add_libraries(names)
            return
        say("Building Conjury. Compiling its engine takes a minute or two, and is then cached")
        started = time.monotonic()
        self.stamp("project", "")
        folder = self.wheels
        shutil.rmtree(folder, ignore_errors=True)
        with ThreadPoolExecutor() as pool:
            build = pool.submit(self.pip, "wheel", "-v", "--no-deps", "--wheel-dir", folder, ROOT)
            self.add_libraries(names)
            while not wait([build], timeout=20).done:
                say(f"Still building, after {time.monotonic() - started:.0f} seconds")
            log = build.result()
            self.pip("install", "--no-deps", "--force-reinstall", *folder.glob("*.whl"))
        compiled = succeeds(self.python, "-I", "-c", "import conjury; assert conjury.COMPILED")
        if not compiled:
            _explain_plain(log)
        self.stamp("project", wanted)
        engine = "compiled" if compiled else "plain"
        say(f"Ready, with the {engine} engine, after {time.monotonic() - started:.0f} seconds")


def _explain_plain(log: str) -> None:
    for line in log.splitlines():
        if line.lstrip().startswith("Conjury: ") or "error:" in line:
            print(line.strip(), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", help="the environment's folder, inside the project")
    parser.add_argument("--extra", action="append", default=[], help="an extra of pyproject.toml")
    parser.add_argument("--no-project", action="store_true", help="install the libraries only")
    arguments = parser.parse_args()
    if not arguments.folder.startswith(".venv") or os.sep in arguments.folder:
        parser.error("the folder may be emptied, so its name must start with .venv")
    environment = Environment(ROOT / arguments.folder)
    environment.create()
    if arguments.no_project:
        environment.add_libraries(requirements(arguments.extra))
    else:
        environment.add_project(requirements(arguments.extra))


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        raise SystemExit("Set-up was interrupted. It goes on when you run it again.") from None
