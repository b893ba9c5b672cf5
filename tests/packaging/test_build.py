"""The build backend, on a copy of the project. `make test` itself runs on its compiled wheel."""

import os
import shutil
import subprocess
import sys
import tarfile
import tomllib
import zipfile
from pathlib import Path

import mypy_extensions
import pytest

from build_support.engine_sources import cache_key, compiled_modules

ROOT = Path(__file__).parents[2]
PARTS = ("pyproject.toml", "MANIFEST.in", "README.md", "LICENSE", "constraints.txt")


@pytest.fixture
def project(tmp_path):
    root = tmp_path / "project"
    for folder in ("src/conjury", "build_support"):
        shutil.copytree(ROOT / folder, root / folder, ignore=shutil.ignore_patterns("__pycache__"))
    for name in PARTS:
        shutil.copy(ROOT / name, root)
    return root


def build(project, hook, **settings):
    environment = os.environ | {"PYTHONPATH": "build_support", "CONJURY_COMPILE": "auto"}
    environment |= {"CONJURY_BUILD_CACHE": str(project / "cache"), **settings}
    command = [sys.executable, "-B", "-c", f"import conjury_backend as b; b.{hook}('dist')"]
    return subprocess.run(command, cwd=project, env=environment, capture_output=True, text=True)


def files_in(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


def test_with_no_compiler_a_whole_plain_wheel_is_built_that_plays(project, tmp_path):
    sources = files_in(project / "src")
    for stale in ("build/lib/conjury/old.py", "src/conjury/engine/core/rng.so"):
        (project / stale).parent.mkdir(parents=True, exist_ok=True)
        (project / stale).touch()

    built = build(project, "build_wheel", CC="false")

    assert "no working C compiler" in built.stderr
    [wheel] = project.glob("dist/*-py3-none-any.whl")
    zipfile.ZipFile(wheel).extractall(tmp_path / "site")
    assert {name for name in files_in(tmp_path / "site") if "dist-info" not in name} == sources
    played = subprocess.run(
        [sys.executable, "-m", "conjury", "play", "wands", "--seats", "easy,easy"],
        cwd=tmp_path / "site",
        capture_output=True,
        text=True,
    )
    assert (played.returncode, played.stderr.count("not compiled")) == (0, 1)


def test_a_setting_skips_compiling(project):
    assert "turns compiling off" in build(project, "build_wheel", CONJURY_COMPILE="0").stderr
    assert list(project.glob("dist/*-py3-none-any.whl"))


def test_where_compiling_is_required_a_missing_compiler_fails_the_build(project):
    built = build(project, "build_wheel", CC="false", CONJURY_COMPILE="1")

    assert built.returncode != 0
    assert "cannot be compiled" in built.stderr


def test_an_editable_install_never_compiles(project):
    built = build(project, "build_editable", CC="false", CONJURY_COMPILE="1")

    assert built.returncode == 0, built.stderr


def test_the_source_archive_holds_the_backend_and_all_package_data(project):
    needed = files_in(project)

    build(project, "build_sdist")

    with tarfile.open(next(project.glob("dist/*.tar.gz"))) as archive:
        assert needed <= {name.partition("/")[2] for name in archive.getnames()}


def test_the_workout_of_a_guided_build_needs_only_what_mypy_brings(tmp_path):
    shutil.copy(mypy_extensions.__file__, tmp_path)
    script = """
import engine_workout as workout
rng = workout.seeded(0)
for box in workout.boxes():
    games = [box.open(options) for options, _ in workout.setups(box, rng)]
    workout.exercise(box, games[0], 1, rng)
    print(box.name)
"""
    path = os.pathsep.join([str(ROOT / "build_support"), str(tmp_path)])

    played = subprocess.check_output(
        [sys.executable, "-S", "-B", "-c", script],
        cwd=ROOT / "src",
        env=os.environ | {"PYTHONPATH": path},
        text=True,
    )

    assert played.split() == ["wands", "claim", "first-class"]


def test_each_pattern_of_compiled_modules_names_some_and_packages_stay_plain():
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["conjury"]
    compiled = compiled_modules(ROOT / "src")

    for pattern in settings["compiled"]:
        assert set((ROOT / "src" / "conjury").glob(pattern)) & set(compiled), pattern
    assert "__init__.py" not in {path.name for path in compiled}


@pytest.mark.parametrize(
    ("module", "matters"),
    [("engine/core/rng.py", True), ("engine/errors.py", True), ("cli/play.py", False)],
)
def test_the_cache_is_missed_when_compiled_code_or_what_it_imports_changes(
    project, module, matters
):
    before = cache_key(project / "src", "1")

    with (project / "src" / "conjury" / module).open("a") as file:
        file.write("CHANGED = True\n")

    assert (cache_key(project / "src", "1") != before) == matters


def test_the_cache_is_shared_between_checkouts_but_not_between_versions_of_mypy(project):
    assert cache_key(project / "src", "1") == cache_key(ROOT / "src", "1")
    assert cache_key(project / "src", "1") != cache_key(project / "src", "2")
