"""A file that a long run writes. It is tried before the run, and appears only whole."""

import os
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self

from conjury.engine.errors import ConjuryError
from conjury.engine.wording import quoted


class OutputError(ConjuryError):
    """A file cannot be written where it is wanted."""


class OutputFile:
    """A file that is written in a folder of its own, and takes its place when it is `finish`ed.

    Until then an earlier file of that name is untouched.
    """

    def __init__(self, target: str | os.PathLike[str], what: str) -> None:
        self.name = os.fspath(target)
        self._what = what
        try:
            self._target = Path(os.path.expanduser(target))
            if self._target.is_dir() or self.name.endswith(("/", os.sep)):
                raise self.error("that is a folder. Name a file")
            self._is_device = self._target.exists() and not self._target.is_file()
            if not self._is_device:
                self._target = self._target.resolve()
            if not self._target.parent.is_dir():
                raise self.error("its folder does not exist")
            if self._target.exists() and not os.access(self._target, os.W_OK):
                raise self.error("the file is read-only")
            beside = None if self._is_device else self._target.parent
            self._scratch = TemporaryDirectory(prefix=".conjury-", dir=beside)
        except (OSError, ValueError, RuntimeError) as cause:
            raise self.error(cause) from None
        self.folder = Path(self._scratch.name)
        self.path = self.folder / "draft"

    def error(self, cause: object) -> OutputError:
        reason = getattr(cause, "strerror", None) or cause
        return OutputError(f"Cannot write {self._what} to {quoted(self.name)}: {reason}.")

    def write_text(self, text: str) -> None:
        self.write_bytes(text.encode("utf-8", errors="replace"))

    def write_bytes(self, content: bytes) -> None:
        try:
            self.path.write_bytes(content)
        except OSError as cause:
            raise self.error(cause) from None
        self.finish()

    def finish(self) -> None:
        try:
            if self._is_device:
                with self.path.open("rb") as draft, self._target.open("wb") as device:
                    shutil.copyfileobj(draft, device)
            else:
                self.path.replace(self._target)
        except OSError as cause:
            raise self.error(cause) from None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._scratch.cleanup()
