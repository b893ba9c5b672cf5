"""The server that the load benchmark measures: `conjury serve`, with a disk that can be slowed.

It is started through the command line alone, so that any revision of Conjury can be measured.
"""

import re
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil

from benchmarks.peer import Peer


class ServerProcess:
    """This Conjury, or else the peer. `data` is a folder, or PostgreSQL's URL."""

    def __init__(
        self, peer: Peer | None, data: Path | str, commit_delay: float = 0.0, pace: float = 1.0
    ) -> None:
        began = time.perf_counter()
        command = [sys.executable, "-u", "-m", __name__, *map(str, (data, commit_delay, pace))]
        environment = peer.environment if peer else None
        self._process = psutil.Popen(command, stdout=subprocess.PIPE, text=True, env=environment)
        self.engine = self._process.stdout.readline().strip()
        ports = (re.search(r"open at \S+:(\d+)", line) for line in self._process.stdout)
        if (found := next(filter(None, ports), None)) is None:
            raise SystemExit("The server did not start, as shown above.")
        self.port = int(found[1])
        with socket.create_connection(("127.0.0.1", self.port)) as probe:
            probe.sendall(b"GET /api/tables/none HTTP/1.1\r\nHost: localhost\r\n\r\n")
            probe.recv(1)
        self.start_up = time.perf_counter() - began

    def megabytes(self) -> float:
        """Resident memory, with that of the bots' processes."""
        total = 0
        for process in [self._process, *self._process.children(recursive=True)]:
            with suppress(psutil.NoSuchProcess):
                total += process.memory_info().rss
        return total / 1e6

    def processor_seconds(self) -> float:
        """User and system time of all its threads, without the bots' processes."""
        times = self._process.cpu_times()
        return times.user + times.system

    def hang(self) -> None:
        self._process.suspend()

    def kill(self) -> None:
        self._process.kill()
        self._process.wait()

    def __enter__(self) -> "ServerProcess":
        return self

    def __exit__(self, *_: object) -> None:
        if self._process.poll() is None:
            self._process.terminate()
            self._process.wait()


def _serve(data: str, commit_delay: float, pace: str) -> None:
    from sqlalchemy import Engine, event

    import conjury
    from conjury.__main__ import main

    if commit_delay:
        event.listen(Engine, "commit", lambda _: time.sleep(commit_delay))
    print("compiled" if conjury.COMPILED else "plain")
    place = "--database" if data.startswith("postgresql:") else "--data"
    sys.argv = ["conjury", "serve", "--port", "0", place, data, "--bot-pace", pace]
    main()


if __name__ == "__main__":
    _serve(sys.argv[1], float(sys.argv[2]), sys.argv[3])
