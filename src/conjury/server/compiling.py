"""Compiling the engine while the table is already open, as `make play` asks for."""

import asyncio
import os
import shlex
import signal
from collections.abc import Callable
from contextlib import suppress
from subprocess import DEVNULL, Popen, TimeoutExpired

_POLL_SECONDS = 0.2
_SECONDS_TO_TIDY_UP = 3


async def compile_engine(command: str, then: Callable[[], None]) -> None:
    """Run the command, and call `then` if it succeeds. Cancelling stops all that it has started."""
    if not command:
        return
    try:
        # Not asyncio's own, since uvloop cannot give a process a group.
        process = Popen(shlex.split(command), stdin=DEVNULL, process_group=0)
    except (OSError, ValueError) as error:
        print(f"The engine cannot be compiled: {error}.", flush=True)
        return
    print("The engine is being compiled in the background, which takes a few minutes.", flush=True)
    try:
        while process.poll() is None:
            await asyncio.sleep(_POLL_SECONDS)
    except asyncio.CancelledError:
        _stop(process)
        raise
    if process.returncode == 0:
        then()
        print("The engine is compiled. Bots and the coach now think at full speed.", flush=True)
    else:
        print("The engine was not compiled. Games are the same, but bots stay slower.", flush=True)


def _stop(process: Popen[bytes]) -> None:
    with suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGINT)  # so that it removes its temporary folders
        with suppress(TimeoutExpired):
            process.wait(_SECONDS_TO_TIDY_UP)
        os.killpg(process.pid, signal.SIGKILL)
