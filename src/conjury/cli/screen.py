"""All that the commands print goes through here, so that people's text stays text."""

import io
import json
import sys
from collections.abc import Sequence
from contextlib import suppress

from rich.console import Console
from rich.table import Table
from rich.text import Text

from conjury.engine.plaintext import without_controls

BAD_INPUT = 2
INTERRUPTED = 130

_WIPE_WITH_SCROLLBACK = "\x1b[H\x1b[2J\x1b[3J"


def escape_controls(text: str) -> str:
    """`text` with whatever could steer a terminal spelt out, as in `\\x1b`."""
    return without_controls(text, lambda control: ascii(control)[1:-1])


def replace_unencodable() -> None:
    """A character that the terminal's encoding lacks must not end a game."""
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            with suppress(io.UnsupportedOperation):  # a calling program has begun to read it
                stream.reconfigure(errors="replace")


def print_json(document: object) -> None:
    print(json.dumps(document, indent=2), flush=True)


class Screen:
    """Prints plain lines. Nothing handed to it is read as markup."""

    def __init__(self, stderr: bool = False, quiet: bool = False) -> None:
        self._console = Console(stderr=stderr, quiet=quiet)

    def say(self, *lines: str, style: str = "", end: str = "\n") -> None:
        for line in lines:
            self._console.print(Text(escape_controls(line), style), end=end, soft_wrap=True)

    def table(
        self, header: Sequence[str], rows: Sequence[Sequence[str]], figures: bool = True
    ) -> None:
        """The first column holds labels. With `figures`, the others are set to the right."""
        table = Table(box=None, pad_edge=False)
        for place, title in enumerate(header):
            table.add_column(
                Text(escape_controls(title)),
                justify="right" if place and figures else "left",
                overflow="fold",
            )
        for row in rows:
            table.add_row(*(Text(escape_controls(cell)) for cell in row))
        self._console.print(table)

    def wipe(self) -> None:
        """Clear the screen and its scrollback, where the last player's hand would linger."""
        if self._console.is_terminal and not self._console.is_dumb_terminal:
            self._console.file.write(_WIPE_WITH_SCROLLBACK)
            self._console.file.flush()
        else:
            self.say("")
