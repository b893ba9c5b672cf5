"""A real PostgreSQL in a temporary folder, for the tests and the benchmark."""

import itertools
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import psycopg


def programs():
    """The folder of PostgreSQL's server programs, if they are installed."""
    found = shutil.which("initdb")
    versions = Path("/usr/lib/postgresql").glob("*/bin/initdb")  # Debian keeps them off the PATH
    newest = max(versions, key=lambda path: float(path.parts[-3]), default=None)
    return Path(found).resolve().parent if found else newest and newest.parent


class Cluster:
    """It listens only on a socket in its own folder. Unless `durable`, it never flushes a disk."""

    PASSWORD = "sesame-4711"

    def __init__(self, durable=False):
        self.folder = Path(tempfile.mkdtemp(prefix="conjury-pg-"))
        self._user = "nobody" if os.geteuid() == 0 else None  # PostgreSQL refuses to run as root
        self._names = (f"games{number}" for number in itertools.count())
        (self.folder / "password").write_text(self.PASSWORD)
        if self._user:
            for path in (self.folder, self.folder / "password"):
                shutil.chown(path, self._user)
        flags = "--no-sync --no-locale -E UTF8 -U conjury --auth=password --pwfile=password"
        self._run("initdb", "data", *flags.split())
        with (self.folder / "data" / "postgresql.conf").open("a") as settings:
            print(f"unix_socket_directories = '{self.folder}'", file=settings)
            print(f"listen_addresses = ''\nport = 5432\nfsync = {durable}", file=settings)
        self.start()

    def url(self, name):
        return f"postgresql://conjury:{self.PASSWORD}@/{name}?host={self.folder}&port=5432"

    def new_database(self, options=""):
        """Its URL."""
        name = next(self._names)
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} {options}")
        return self.url(name)

    def emptied_database(self):
        """Its URL. It is the same one each time, which is far quicker than making another."""
        with psycopg.connect(self.url("postgres")) as connection:
            connection.execute("DROP SCHEMA public CASCADE; CREATE SCHEMA public")
            connection.execute("ALTER DATABASE postgres RESET ALL")
        return self.url("postgres")

    @property
    def pid(self):
        return int((self.folder / "data" / "postmaster.pid").read_text().split()[0])

    def start(self):
        self._run("pg_ctl", "start", "-D", "data", "-l", "log", "--wait")

    def stop(self, mode="fast"):
        """The mode `immediate` is a crash."""
        self._run("pg_ctl", "stop", "-D", "data", "-m", mode, "--wait")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        try:
            self.stop("immediate")
        finally:
            shutil.rmtree(self.folder)

    def _run(self, program, *arguments):
        command = [programs() / program, *arguments]
        done = subprocess.run(command, cwd=self.folder, user=self._user, capture_output=True)
        assert done.returncode == 0, done.stderr.decode()
