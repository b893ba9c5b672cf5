"""docs/public-api.md lists all that is public, and nothing public changes unnoticed."""

import ast
import json
import re
from importlib import import_module

import pytest

import conjury
from tests.public.surface import CURRENT, ROOT, declared, surface

SOURCE = ROOT / "src"


@pytest.mark.skipif(conjury.COMPILED, reason="a compiled function does not show its parameters")
def test_the_surface_is_as_pinned():
    assert surface(declared()) == json.loads(CURRENT.read_text("utf-8")), "see make public"


def test_the_page_has_exactly_the_names_of_each_all():
    exporting = [
        ".".join(path.relative_to(SOURCE).with_suffix("").parts).removesuffix(".__init__")
        for path in SOURCE.rglob("*.py")
        if re.search(r"^__all__", path.read_text("utf-8"), re.M)
    ]

    assert "conjury" in exporting
    assert {name: sorted(declared().get(name, [])) for name in exporting} == {
        name: sorted(import_module(name).__all__) for name in exporting
    }


def test_the_manual_and_the_examples_import_only_what_the_page_lists():
    pages = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]
    programs = [path.read_text("utf-8") for path in (ROOT / "examples").rglob("*.py")]
    for page in pages:
        programs += re.findall(r"(?<!-->\n)```python\n(.*?)```", page.read_text("utf-8"), re.S)
    imported = {
        f"{node.module}.{alias.name}"
        for program in programs
        for node in ast.walk(ast.parse(program))
        if isinstance(node, ast.ImportFrom) and node.module.partition(".")[0] == "conjury"
        for alias in node.names
    }
    modules = declared()
    listed = {*modules, *(f"{module}.{name}" for module in modules for name in modules[module])}

    assert "conjury.engine.box.Box" in imported
    assert imported - listed == set()
