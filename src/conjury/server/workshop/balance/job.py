"""A run as its process sees it. Only that process loads the libraries for reports."""

from contextlib import closing
from multiprocessing.shared_memory import ShareableList
from time import monotonic
from typing import NamedTuple

from conjury.engine import ConjuryError, Json
from conjury.server.workshop.balance.request import FIX, RunRequest

_DONE, _FINISH = range(2)


class RunOutcome(NamedTuple):
    """`result` is for the Cards page, and `report` the page of the full report."""

    result: Json | None = None
    report: str | None = None
    failure: str | None = None


class TimeToFinish(Exception):
    """The designer has asked for the figures so far, or the run `is_out_of_time`."""

    def __init__(self, is_out_of_time: bool) -> None:
        self.is_out_of_time = is_out_of_time


class SharedProgress:
    """What the server and a run's process tell each other. The server makes it, with no `name`."""

    def __init__(self, name: str | None = None) -> None:
        self._cells = ShareableList[int](name=name) if name else ShareableList([0, 0])
        self._is_maker = name is None
        self.name = self._cells.shm.name

    @property
    def done(self) -> int:
        return self._cells[_DONE]

    def ask_to_finish(self) -> None:
        self._cells[_FINISH] = 1

    def note(self, done: int, deadline: float) -> None:
        """Raises `TimeToFinish`."""
        self._cells[_DONE] = done
        if self._cells[_FINISH] or monotonic() > deadline:
            raise TimeToFinish(is_out_of_time=not self._cells[_FINISH])

    def close(self) -> None:
        if self._is_maker:
            self.ask_to_finish()  # nobody is waiting for more
            self._cells.shm.unlink()
        self._cells.shm.close()


def work(request: RunRequest, progress_name: str, seconds: int) -> RunOutcome:
    """No game is begun after `seconds`."""
    deadline = monotonic() + seconds
    try:
        if request.kind == FIX:
            from conjury.server.workshop.balance.fixing import find_fixes as run
        else:
            from conjury.server.workshop.balance.measuring import measure as run
        with closing(SharedProgress(progress_name)) as progress:
            return run(request, lambda done: progress.note(done, deadline))
    except ConjuryError as error:
        return RunOutcome(failure=str(error))
