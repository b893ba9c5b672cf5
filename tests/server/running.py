"""A real `conjury serve` process on a free loopback port."""

import json
import os
import re
import subprocess
import sys
import time
from contextlib import suppress
from functools import cache
from pathlib import Path
from urllib.parse import quote, urlencode

import httpx
import psutil

from conjury.server.postgres_url import PostgresUrl


def limits(**numbers):
    return [flag for name, n in numbers.items() for flag in ("--limit", f"{name}={n}")]


def flags_for(place):
    if isinstance(place, Path):
        return ["--data", str(place)]
    return ["--database", f"postgresql://?{urlencode(place.parts, quote_via=quote)}"]


@cache
def _forker(_python_path):
    """One for each set of installed games. It ends when this process closes its input."""
    command = [sys.executable, "-P", Path(__file__).with_name("forking.py")]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


class Server:
    """It is forked with its imports done and its luck fixed: see forking.py."""

    def __init__(self, folder, *flags, pace=0.0, workers=True):
        self.folder = folder
        self.workers = workers
        place = [] if {"--data", "--database"} & set(flags) else flags_for(folder)
        self.flags = ["--bot-pace", str(pace), *place, *flags]
        self.port = 0
        self.output = folder.parent / f"{folder.name}.log"
        self.start()

    def start(self):
        """After the first start it takes the same port again, as a restarted server would."""
        already = len(self.log())
        arguments = ["serve", "--port", str(self.port), *self.flags]
        self.process = self.launch(arguments)
        while not (found := re.search(r"open at (\S+:(\d+))\n", self.log()[already:])):
            assert self.is_alive(), self.log()
            time.sleep(0.02)
        self.url, self.port = found[1], int(found[2])
        # It is plain HTTP, and loading certificates would cost a tenth of a start.
        self.http = httpx.Client(base_url=self.url, timeout=60, trust_env=False, verify=False)

    def launch(self, arguments):
        forker = _forker(os.environ.get("PYTHONPATH"))
        request = {"arguments": arguments, "output": str(self.output), "workers": self.workers}
        print(json.dumps(request), file=forker.stdin, flush=True)
        return psutil.Process(int(forker.stdout.readline()))

    @property
    def place(self):
        """Where it keeps its games."""
        if "--database" in self.flags:
            return PostgresUrl(self.flags[self.flags.index("--database") + 1])
        return self.folder

    def is_alive(self):
        with suppress(psutil.NoSuchProcess):
            return self.process.status() != psutil.STATUS_ZOMBIE
        return False

    def log(self):
        return self.output.read_text() if self.output.exists() else ""

    def kill(self):
        self.process.kill()
        self.process.wait()

    def stop(self):
        self.http.close()
        if self.is_alive():
            self.process.terminate()
            self.process.wait(30)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()


class ColdServer(Server):
    """Started as a person would: in a new interpreter, with luck from the operating system."""

    def launch(self, arguments):
        with self.output.open("ab") as output:
            command = [sys.executable, "-m", "conjury", *arguments]
            return psutil.Popen(command, stdout=output, stderr=output)
