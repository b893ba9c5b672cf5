"""The build backend: setuptools, with the compiled engine added to wheels.

Each build runs in a fresh copy of the project, so nothing left over from an earlier one can ship.
Editable installs are setuptools' own, and never compile.
"""

import shutil
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from engine_build import add_compiled_engine
from setuptools import build_meta
from setuptools.build_meta import (  # noqa: F401 - hooks that need no change
    build_editable,
    build_sdist,
    get_requires_for_build_editable,
    get_requires_for_build_sdist,
    prepare_metadata_for_build_editable,
)

_TOP_FILES = ("pyproject.toml", "MANIFEST.in", "README.md", "LICENSE")
_LEFTOVERS = shutil.ignore_patterns("__pycache__", "*.egg-info", "*.so", "*.pyd", ".*")

# The binaries travel as package data, so setuptools must be told that the wheel has a platform.
_PLATFORM_SETUP = """\
from setuptools import setup

setup(has_ext_modules=lambda: True, package_data={"": ["*.so", "*.pyd"]})
"""

Settings = dict[str, str | list[str] | None] | None


@contextmanager
def _clean_copy() -> Iterator[Path]:
    with TemporaryDirectory(prefix="conjury-wheel-") as folder:
        root = Path(folder)
        shutil.copytree("src", root / "src", ignore=_LEFTOVERS)
        for name in _TOP_FILES:
            shutil.copy(name, root)
        with chdir(root):
            yield root


def get_requires_for_build_wheel(config_settings: Settings = None) -> list[str]:
    """Pinned exactly: another mypy may judge the types otherwise, and then compiles nothing."""
    return ["mypy==2.5.0"]


def prepare_metadata_for_build_wheel(
    metadata_directory: str, config_settings: Settings = None
) -> str:
    destination = str(Path(metadata_directory).resolve())
    with _clean_copy():
        return build_meta.prepare_metadata_for_build_wheel(destination, config_settings)


def build_wheel(
    wheel_directory: str, config_settings: Settings = None, metadata_directory: str | None = None
) -> str:
    destination = str(Path(wheel_directory).resolve())
    with _clean_copy() as root:
        if add_compiled_engine(root / "src"):
            (root / "setup.py").write_text(_PLATFORM_SETUP, encoding="utf-8")
        return build_meta.build_wheel(destination, config_settings)
