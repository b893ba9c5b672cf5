"""How far a long run of games has got."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic

from rich.console import Console

LOG_SECONDS = 5.0
_LOG_STEP = 0.01  # of the games, so that a run of days does not fill a log


@contextmanager
def progress_bar(
    total: int, logged: bool = False, label: str = "Playing"
) -> Iterator[Callable[[int], None]]:
    """A function to tell the games done so far. A terminal gets a bar on standard error.

    Anything else gets nothing or, if `logged`, a line now and then.
    """
    from rich.progress import MofNCompleteColumn, Progress  # slow to import for other commands

    console = Console(stderr=True)
    if not console.is_terminal or console.is_dumb_terminal:
        yield _Log(console, total) if logged else lambda done: None
        return
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=console, transient=True, refresh_per_second=4) as bar:
        task = bar.add_task(label, total=total)
        yield lambda done: bar.update(task, completed=done)


@contextmanager
def share_bar(label: str) -> Iterator[Callable[[float, int], None]]:
    """For a run that ends by the clock: a function to tell the share done and the games so far."""
    from rich.progress import Progress

    console, logged = Console(stderr=True), 0.0
    is_live = console.is_terminal and not console.is_dumb_terminal
    with Progress(
        console=console, transient=True, refresh_per_second=4, disable=not is_live
    ) as bar:
        task = bar.add_task(label, total=1)

        def tell(share: float, games: int) -> None:
            nonlocal logged
            bar.update(task, completed=share, description=f"{label}: {games:,} games")
            if not is_live and share - logged >= 5 * _LOG_STEP:
                logged = share
                console.out(f"{label}: {share:.0%}, {games:,} games.", highlight=False)

        yield tell


class _Log:
    def __init__(self, console: Console, total: int) -> None:
        self._console = console
        self._total = total
        self._done = 0
        self._when = monotonic()

    def __call__(self, done: int) -> None:
        is_due = monotonic() - self._when >= LOG_SECONDS
        if is_due and (not self._done or done - self._done >= _LOG_STEP * self._total):
            self._done, self._when = done, monotonic()
            self._console.out(f"Played {done:,} of {self._total:,} games.", highlight=False)
