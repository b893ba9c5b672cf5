"""Runs some tests on the plain source, then all on the installed, compiled wheel.

Meanwhile that wheel is tried in an empty environment, unless arguments pick out some tests.
Arguments go to pytest. The last line printed is pytest's own, of the run that decided the outcome.
"""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

from scripts.browser import NoBrowser, get_browser
from scripts.check_install import check_built_wheel
from scripts.shell import ROOT, say, succeeds

_NOTHING_SELECTED = 5
# Many tests wait for a server or a browser, so there is one more process than cores.
_WORKERS = min(5, (os.cpu_count() or 1) + 1)
# The long tests stand together, so shares that are dealt in advance would be far from even.
_IN_PARALLEL = ("--numprocesses", str(_WORKERS), "--dist", "worksteal")


def pytest(engine: str, *arguments: str, **settings: str) -> int:
    """tests/conftest.py stops a run whose engine is not the one named."""
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    environment.update(settings, CONJURY_EXPECT_ENGINE=engine)
    command = [sys.executable, "-m", "pytest", "-q", *arguments, *sys.argv[1:]]
    return subprocess.run(command, env=environment).returncode


def compiling_is_expected() -> bool:
    if os.environ.get("CONJURY_COMPILE", "").lower() in ("0", "no"):
        return False
    sys.path.insert(0, str(ROOT / "build_support"))
    from engine_build import compiler_works

    return compiler_works()


def main() -> int:
    try:
        if browser := get_browser():
            os.environ["CONJURY_BROWSER"] = browser
    except NoBrowser as error:
        say(f"{error} The browser's tests cannot pass without one")

    compiled = succeeds(sys.executable, "-I", "-c", "import conjury; assert conjury.COMPILED")
    if not compiled and compiling_is_expected():
        say('The engine failed to compile. "pip wheel -v --no-deps ." shows why')
        return 1
    whole = len(sys.argv) == 1
    chosen = ["-m", "not long"] if whole and os.environ.get("CONJURY_LONG_TESTS") != "1" else []
    if not compiled:
        if whole:
            check_built_wheel(compiled)
        say("Nothing is compiled here, so every test runs on the plain engine")
        return pytest("plain", *_IN_PARALLEL, *chosen)

    say("Testing the plain source")
    # In one process, which also leaves the bytecode of all the tests for the workers to come.
    with ThreadPoolExecutor(1) as beside:
        trial = beside.submit(check_built_wheel, compiled) if whole else None
        status = pytest("plain", "-m", "both_engines", PYTHONPATH=str(ROOT / "src"))
    if trial is not None:
        trial.result()
    if status not in (0, _NOTHING_SELECTED):
        return status
    say("Testing the installed wheel, with the compiled engine")
    return pytest("compiled", *_IN_PARALLEL, *chosen)


if __name__ == "__main__":
    raise SystemExit(main())
