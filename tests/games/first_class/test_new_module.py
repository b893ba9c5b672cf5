"""A module is its folder and one line in the registry."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import conjury

HERE = Path(__file__).parent
PACKAGE = Path(conjury.__file__).parent
MODULES_WORDS = re.compile(
    r"contract|fulfil|celebrit|postcard|magician|good(y|ies)|badd(y|ies)|module [A-G]\b"
    r"|murder|evidence|arrest|traveller|passenger|luggage|mechanic",
    re.I,
)


def test_a_made_up_module_needs_no_other_file_changed(tmp_path):
    binaries = shutil.ignore_patterns("*.so", "*.pyd", "__pycache__")
    shutil.copytree(PACKAGE, tmp_path / "conjury", ignore=binaries)
    modules = tmp_path / "conjury" / "games" / "first_class" / "modules"
    shutil.copytree(HERE / "porters", modules / "porters")
    registry = (modules / "__init__.py").read_text("utf-8")
    (modules / "__init__.py").write_text(registry.replace("\n]", '\n    "porters",\n]'), "utf-8")

    run = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", HERE / "with_porters.py"],
        env={**os.environ, "PYTHONPATH": str(tmp_path), "CONJURY_EXPECT_ENGINE": "plain"},
        capture_output=True,
        text=True,
    )

    assert run.returncode == 0, run.stdout + run.stderr


@pytest.mark.parametrize("folder", ["rules", "bots", "table"])
def test_the_base_game_names_no_module(folder):
    paths = (PACKAGE / "games" / "first_class" / folder).rglob("*")
    sources = [path for path in paths if re.search(r"\.(py|html|css)$|^art", path.name)]

    assert sources
    assert [path.name for path in sources if MODULES_WORDS.search(path.read_text("utf-8"))] == []
