"""What holds for the whole source, and no linter checks."""

import ast
from collections import defaultdict
from pathlib import Path

import pytest

import conjury
from conjury.engine.catalog import find_box

SOURCE = Path(__file__).parents[1] / "src" / "conjury"


def test_no_two_classes_share_a_name():
    homes = defaultdict(list)
    for path in SOURCE.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.ClassDef):
                homes[node.name].append(path.relative_to(SOURCE).as_posix())

    assert homes["State"] == ["engine/core/state.py"]
    assert {name: paths for name, paths in homes.items() if len(paths) > 1} == {}


@pytest.mark.parametrize("name", conjury.game_names())
def test_each_game_declares_its_events_so_that_the_conformance_suite_checks_them(name):
    assert find_box(name).presenter(conjury.load(name)).events.kinds
