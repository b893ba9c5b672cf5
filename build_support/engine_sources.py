"""Which modules are compiled, and everything that the outcome depends on."""

import ast
import os
import sys
import sysconfig
import tomllib
from collections.abc import Iterator
from hashlib import sha256
from pathlib import Path
from typing import Any

_COMPILER_SETTINGS = ("CC", "CFLAGS", "CPPFLAGS", "LDFLAGS", "LDSHARED", "ARCHFLAGS")
_RECIPE = ("engine_compiler.py", "engine_inlines.h", "engine_workout.py")


def is_quick_build() -> bool:
    """`make test` builds with less optimisation, which costs less time than it would save."""
    return os.environ.get("CONJURY_QUICK_BUILD") == "1"


def project_settings() -> dict[str, Any]:
    return tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text("utf-8"))


def compiled_modules(src: Path) -> list[Path]:
    """The modules that pyproject.toml lists. The packages themselves stay plain."""
    patterns = project_settings()["tool"]["conjury"]["compiled"]
    found = {path for pattern in patterns for path in (src / "conjury").glob(pattern)}
    return sorted(path for path in found if path.name != "__init__.py")


def with_dependencies(src: Path, modules: list[Path]) -> list[Path]:
    """The modules and all of ours that they import, whose types and constants end up in the C."""
    found, waiting = set(modules), list(modules)
    while waiting:
        for name in _imported_names(src, waiting.pop()):
            stem = src.joinpath(*name.split("."))
            for path in (stem.with_name(f"{stem.name}.py"), stem / "__init__.py"):
                if path.is_file() and path not in found:
                    found.add(path)
                    waiting.append(path)
    return sorted(found)


def _imported_names(src: Path, module: Path) -> Iterator[str]:
    package = module.relative_to(src).parts[:-1]
    for node in ast.walk(ast.parse(module.read_bytes(), module.name)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            parents = package[: len(package) - node.level + 1] if node.level else ()
            base = ".".join([*parents, *filter(None, [node.module])])
            yield base
            yield from (f"{base}.{alias.name}" for alias in node.names)


def cache_key(src: Path, mypy_version: str) -> str:
    """A hash that changes whenever the binaries might."""
    facts: list[object] = [
        sys.version,
        sysconfig.get_platform(),
        sysconfig.get_config_var("EXT_SUFFIX"),
        mypy_version,
        is_quick_build(),
        [os.environ.get(name) for name in _COMPILER_SETTINGS],
        [Path(__file__).with_name(name).read_bytes() for name in _RECIPE],
    ]
    for path in with_dependencies(src, compiled_modules(src)):
        facts.append((path.relative_to(src).as_posix(), path.read_bytes()))
    return sha256(repr(facts).encode()).hexdigest()[:24]
