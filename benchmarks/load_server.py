"""The server that the load benchmark measures: the real one, with a disk that can be slowed."""

import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil


class ServerProcess:
    def __init__(self, folder: Path, commit_delay: float) -> None:
        began = time.perf_counter()
        command = [sys.executable, "-m", __name__, str(folder), str(commit_delay)]
        self._process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        assert self._process.stdout is not None
        self.port = int(self._process.stdout.readline())
        with socket.create_connection(("127.0.0.1", self.port)) as probe:
            probe.sendall(b"GET /static/icon.svg HTTP/1.1\r\nHost: localhost\r\n\r\n")
            probe.recv(1)
        self.start_up = time.perf_counter() - began

    def megabytes(self) -> float:
        """Resident memory, with that of the bots' processes."""
        server = psutil.Process(self._process.pid)
        total = 0
        for process in [server, *server.children()]:
            with suppress(psutil.NoSuchProcess):
                total += process.memory_info().rss
        return total / 1e6

    def kill(self) -> None:
        self._process.kill()
        self._process.wait()

    def __enter__(self) -> "ServerProcess":
        return self

    def __exit__(self, *_: object) -> None:
        self._process.terminate()
        self._process.wait()


def _serve(folder: Path, commit_delay: float) -> None:
    from sqlalchemy import event

    from conjury.server.app import create_app
    from conjury.server.run import Address, run
    from conjury.server.settings import Settings

    address = Address("127.0.0.1", 0)
    settings = Settings(folder, hosts=address.hosts)
    app = create_app(settings)
    if commit_delay:
        event.listen(app.state.store.engine, "commit", lambda _: time.sleep(commit_delay))
    print(address.socket.getsockname()[1], flush=True)
    run(app, address, settings.limits)


if __name__ == "__main__":
    _serve(Path(sys.argv[1]), float(sys.argv[2]))
