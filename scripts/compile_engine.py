"""Adds a compiled copy of Conjury to an environment that links to src/, while the table is open.

Python looks in site-packages before it follows the link, so every process that starts afterwards
has the compiled engine. The copy arrives, and leaves with `--discard`, in one rename: whenever this
is stopped, the environment holds all of it or none.
"""

import os
import subprocess
import sys
import sysconfig
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from scripts.shell import ROOT, say

PACKAGE = Path(sysconfig.get_path("purelib")) / "conjury"
LOG = Path(sys.prefix) / "compile.log"


def add() -> bool:
    os.nice(19)  # play comes first
    with TemporaryDirectory(dir=sys.prefix) as folder, LOG.open("wb") as log:
        command = [sys.executable, "-m", "pip", "install", "-v", "--no-deps", "--target", folder]
        settings = os.environ | {"CONJURY_COMPILE": "1"}
        build = subprocess.run([*command, ROOT], stdout=log, stderr=log, env=settings)
        if build.returncode != 0:
            lines = LOG.read_text(errors="replace").splitlines()
            cause = next((line for line in lines if "cannot be compiled" in line), "pip failed.")
            say(f"{cause.strip()} The details are in {LOG}")
            return False
        if not PACKAGE.exists():  # else another server was quicker
            Path(folder, "conjury").rename(PACKAGE)
    return True


def discard() -> None:
    with TemporaryDirectory(dir=sys.prefix) as folder, suppress(FileNotFoundError):
        PACKAGE.rename(Path(folder, "conjury"))


if __name__ == "__main__":
    try:
        if sys.argv[1:] == ["--discard"]:
            discard()
        elif os.environ.get("CONJURY_COMPILE", "").lower() in ("0", "no") or not add():
            sys.exit(1)
    except KeyboardInterrupt:
        sys.exit(130)
