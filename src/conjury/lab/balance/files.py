"""The file of a simulation's rows."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from conjury.engine.extras import require
from conjury.engine.wording import quoted
from conjury.lab.balance.rows import Columns
from conjury.lab.output_file import OutputError, OutputFile

if TYPE_CHECKING:
    import polars

_CELLS_A_PART = 500_000
_FORMULA = r"^([=+\-@\t\r])"


class RowFile(OutputFile):
    """Rows go to disk in parts, so memory stays flat. The name's ending picks the format."""

    rows_a_group: int | None = None  # for Parquet. Very wide rows want fewer than Polars's default

    def __init__(self, target: str | os.PathLike[str], what: str = "the rows") -> None:
        ending = Path(target).suffix.lower()
        if ending not in (".csv", ".parquet"):
            raise OutputError(
                f"The file for the rows must end in .parquet or .csv, not {quoted(str(target))}."
            )
        require("lab", "A file of rows", "polars")
        super().__init__(target, what)
        self._is_csv = ending == ".csv"
        self._waiting: list[polars.DataFrame] = []
        self._cells = 0
        self._parts = 0

    def add(self, sets: list[Columns], names: Sequence[str] = ("main", "against")) -> None:
        """Each seed has a row for each set, and a card that one set lacks is empty there."""
        import polars

        frames = [polars.DataFrame(columns) for columns in sets]
        if len(frames) > 1:
            labelled = [
                frame.insert_column(1, polars.Series("set", [name] * frame.height))
                for frame, name in zip(frames, names, strict=True)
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
                parts.sink_parquet(self.path, row_group_size=self.rows_a_group)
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
