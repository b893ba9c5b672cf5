"""A real `conjury serve` process on a free loopback port."""

import re
import subprocess
import sys
import time

import httpx


def limits(**numbers):
    return [flag for name, n in numbers.items() for flag in ("--limit", f"{name}={n}")]


class Server:
    def __init__(self, folder, *flags, pace=0.0):
        self.folder = folder
        self.flags = ["--bot-pace", str(pace), *flags]
        self.port = 0
        self.output = folder.parent / f"{folder.name}.log"
        self.start()

    def start(self):
        """After the first start it takes the same port again, as a restarted server would."""
        command = [sys.executable, "-m", "conjury", "serve", "--data", str(self.folder)]
        already = len(self.log())
        with self.output.open("ab") as output:
            self.process = subprocess.Popen(
                [*command, "--port", str(self.port), *self.flags], stdout=output, stderr=output
            )
        while not (found := re.search(r"open at (\S+:(\d+))\n", self.log()[already:])):
            assert self.process.poll() is None, self.log()
            time.sleep(0.02)
        self.url, self.port = found[1], int(found[2])
        self.http = httpx.Client(base_url=self.url, timeout=60, trust_env=False)

    def log(self):
        return self.output.read_text() if self.output.exists() else ""

    def kill(self):
        self.process.kill()
        self.process.wait()

    def stop(self):
        self.http.close()
        self.process.terminate()
        self.process.wait(30)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()
