"""The files that a simulation writes. Each is tried before any game, and appears only whole."""

import os
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Self

from conjury.engine.errors import ConjuryError
from conjury.engine.wording import quoted
from conjury.lab.balance.rows import Columns

if TYPE_CHECKING:
    import polars

_CELLS_A_PART = 500_000
_FORMULA = r"^([=+\-@\t\r])"


class OutputError(ConjuryError):
    """A report or rows cannot be written where they are wanted."""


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
        try:
            self.path.write_text(text, encoding="utf-8", errors="replace")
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


class RowFile(OutputFile):
    """Rows go to disk in parts, so memory stays flat. The name's ending picks the format."""

    def __init__(self, target: str | os.PathLike[str]) -> None:
        ending = Path(target).suffix.lower()
        if ending not in (".csv", ".parquet"):
            raise OutputError(
                f"The file for the rows must end in .parquet or .csv, not {quoted(str(target))}."
            )
        super().__init__(target, "the rows")
        self._is_csv = ending == ".csv"
        self._waiting: list[polars.DataFrame] = []
        self._cells = 0
        self._parts = 0

    def add(self, sets: list[Columns]) -> None:
        """With two sets, each seed has two rows, and a card that one set lacks is empty there."""
        import polars

        frames = [polars.DataFrame(columns) for columns in sets]
        if len(frames) > 1:
            labelled = [
                frame.insert_column(1, polars.Series("set", [name] * frame.height))
                for frame, name in zip(frames, ("main", "against"), strict=True)
            ]
            frames = [polars.concat(labelled, how="diagonal").sort("seed", maintain_order=True)]
        self._waiting += frames
        self._cells += frames[0].height * frames[0].width
        if self._cells >= _CELLS_A_PART:
            self._spill()

    def finish(self) -> None:
        import polars

        self._spill()
        if not self._parts:
            return
        if not self._is_csv:
            parts = polars.scan_parquet([self._part(n) for n in range(self._parts)], glob=False)
            try:
                parts.sink_parquet(self.path)
            except (OSError, polars.exceptions.PolarsError) as cause:
                raise self.error(cause) from None
        super().finish()

    def _part(self, number: int) -> Path:
        return self.folder / f"{number}.parquet"

    def _spill(self) -> None:
        import polars

        if not self._waiting:
            return
        frame = polars.concat(self._waiting, rechunk=True)
        try:
            if self._is_csv:
                # A spreadsheet would run text that starts like a formula.
                frame = frame.with_columns(polars.col(polars.String).str.replace(_FORMULA, "'$1"))
                with self.path.open("ab") as file:
                    frame.write_csv(file, include_header=not self._parts)
            else:
                frame.write_parquet(self._part(self._parts), compression="lz4")
        except (OSError, polars.exceptions.PolarsError) as cause:
            raise self.error(cause) from None
        self._waiting, self._cells = [], 0
        self._parts += 1
