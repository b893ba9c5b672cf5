"""Warnings that are meant for the person at the terminal."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from conjury.bots import PlaysAsHard
from conjury.cli.screen import Screen


@contextmanager
def notes_in_plain_words() -> Iterator[None]:
    """Each is said once, on standard error, without Python's file and line."""
    said: set[str] = set()
    usual = warnings.showwarning

    def show(message: Warning | str, category: type[Warning], *where: Any, **more: Any) -> None:
        if not issubclass(category, PlaysAsHard):
            usual(message, category, *where, **more)
        elif str(message) not in said:
            said.add(str(message))
            Screen(stderr=True).say(str(message), style="yellow")

    with warnings.catch_warnings(action="always", category=PlaysAsHard):
        warnings.showwarning = show
        yield
