"""Drives mypyc and the C compiler, in a process of its own and in the current folder.

`probe` builds and imports an empty extension. `compile` turns the listed modules of ./conjury into
./binaries. Either one tells how it went by its exit status.

With GCC a full build is profile-guided: the engine is compiled with counters, plays for a few
seconds, and is compiled again with its busiest calls inlined.
"""

import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from copy import copy
from importlib import import_module
from pathlib import Path
from typing import Any

from engine_sources import compiled_modules, is_quick_build
from setuptools import Distribution, Extension
from setuptools.command.build_ext import build_ext
from setuptools.errors import CCompilerError

_PROBE = """\
#include <Python.h>
static struct PyModuleDef probe = {PyModuleDef_HEAD_INIT, "probe"};
PyMODINIT_FUNC PyInit_probe(void) { return PyModule_Create(&probe); }
"""
_UNIX_FLAGS = [
    "-fvisibility=hidden",  # calls inside the library become direct, and may be inlined
    "-ffp-contract=off",  # fused arithmetic would make bots choose unlike the plain engine's
    "-Wno-error",  # a newer compiler's warning about generated code is no reason to go without
]
if sys.platform == "linux":
    _UNIX_FLAGS.append("-fno-plt")  # one jump fewer in each call to Python's own library
# Link-time optimisation wins back the inlining that separate files lose. mypyc's small functions
# look large to GCC, for their error paths, so it is told to inline more. Not all compilers can.
_FLAGS = (
    ["-flto=auto", "--param=max-inline-insns-auto=120", "--param=inline-unit-growth=60"],
    ["-flto"],
)
# Both rounds of a guided build need the same level, or the counts would not fit the code.
_COUNTING_FLAGS = ["-O2", "-fprofile-generate", "-fno-profile-values"]
_GUIDED_FLAGS = [
    "-O2",
    "-fprofile-use",  # Clang fails on this, for want of a file that only its own tools make
    "-fno-profile-values",
    "-flto=auto",
    # Only busy calls are inlined, so the limits can be far higher.
    "--param=hot-bb-count-ws-permille=998",
    "--param=max-inline-insns-auto=700",
    "--param=inline-unit-growth=100",
    "--param=large-function-growth=400",
]
_INLINES = Path(__file__).resolve().with_name("engine_inlines.h")
_WORKOUT = Path(__file__).resolve().with_name("engine_workout.py")


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class ParallelBuild(build_ext):
    """setuptools builds extensions side by side, but nearly all our C is in a single one."""

    def build_extensions(self) -> None:
        if self.compiler.compiler_type != "unix":
            super().build_extensions()
            return
        for extension in self.extensions:
            extension.extra_compile_args = [*extension.extra_compile_args, *_UNIX_FLAGS]
        compile_files = self.compiler.compile
        with ThreadPoolExecutor(_cores()) as pool:

            def compile_one(file: str, settings: dict[str, Any]) -> list[str]:
                if Path(file).name.startswith("__native") and not is_quick_build():
                    settings = {**settings, "extra_preargs": ["-include", str(_INLINES)]}
                return compile_files([file], **settings)

            def compile_each(sources: list[str], **settings: Any) -> list[str]:
                largest_first = sorted(sources, key=os.path.getsize, reverse=True)
                objects = pool.map(lambda file: compile_one(file, settings), largest_first)
                return [name for names in objects for name in names]

            self.compiler.compile = compile_each
            self.parallel = _cores() + 1
            super().build_extensions()


def _build(extensions: list[Extension], folder: str = "binaries") -> None:
    command = ParallelBuild(Distribution({"ext_modules": extensions}))
    command.build_lib = folder
    command.build_temp = "objects"
    command.force = True
    command.ensure_finalized()
    command.run()


def _probe_extension(name: str) -> Extension:
    Path(f"{name}.c").write_text(_PROBE.replace("probe", name), encoding="utf-8")
    return Extension(name, [f"{name}.c"])


def _with_flags(extension: Extension, flags: list[str]) -> Extension:
    flagged = copy(extension)
    flagged.extra_compile_args = [*extension.extra_compile_args, *flags]
    flagged.extra_link_args = [*extension.extra_link_args, *flags, "-g0"]
    return flagged


def _takes(flags: list[str]) -> bool:
    try:
        _build([_with_flags(_probe_extension("trial"), flags)], "trials")
    except CCompilerError:
        return False
    return True


def _build_fully(core: Extension, stubs: list[Extension]) -> None:
    """`core` has all the code. The stubs only load it, one for each module."""
    if _takes(_GUIDED_FLAGS) and _takes(_COUNTING_FLAGS):
        _build([_with_flags(core, _COUNTING_FLAGS), *stubs])
        _work_out()
        _build([_with_flags(core, _GUIDED_FLAGS)])
    else:
        _build([_with_flags(core, next(filter(_takes, _FLAGS), [])), *stubs])


def _work_out() -> None:
    """Leaves the counts beside the object files. If it fails, the engine is only slower."""
    shutil.copytree("conjury", "workout/conjury")
    shutil.copytree("binaries", "workout", dirs_exist_ok=True)
    subprocess.run([sys.executable, "-B", _WORKOUT], cwd="workout")


def probe() -> None:
    _build([_probe_extension("probe")])
    sys.path.insert(0, "binaries")
    import_module("probe")


def compile_core() -> None:
    from mypyc.build import mypycify

    modules = [path.as_posix() for path in compiled_modules(Path())]
    extensions = mypycify(
        ["--config-file=", "--follow-imports=silent", *modules],
        opt_level="1" if is_quick_build() else "3",
        debug_level="0",
        multi_file=True,
        group_name="conjury._core",
    )
    for extension in extensions:
        # mypyc puts a dotted group's headers here, but leaves them off its modules' search path.
        extension.include_dirs = [*extension.include_dirs, "build/conjury"]
    if os.name == "posix" and not is_quick_build():
        *stubs, core = sorted(extensions, key=lambda extension: len(extension.sources))
        _build_fully(core, stubs)
    else:
        _build(extensions)


if __name__ == "__main__":
    {"probe": probe, "compile": compile_core}[sys.argv[1]]()
