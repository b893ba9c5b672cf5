"""Two servers on one PostgreSQL database."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from copy import copy
from threading import Barrier

import psycopg

from tests.server.running import Server


@contextmanager
def two_servers(folder, url, *flags, pace=0.0):
    flags = ("--database", url, *flags)
    one = Server(folder / "one", *flags, pace=pace, workers=False)
    with one, Server(folder / "other", *flags, pace=pace, workers=False) as other:
        yield one, other
    for server in (one, other):
        assert "Traceback" not in server.log()
        assert psycopg.conninfo.conninfo_to_dict(url)["password"] not in server.log()


def through(server, table):
    """The same table, reached through another server."""
    there = copy(table)
    there.server = server
    return there


def race(*acts):
    """What each returns, when all begin at once."""
    start = Barrier(len(acts))

    def run(act):
        start.wait()
        return act()

    with ThreadPoolExecutor(len(acts)) as threads:
        return list(threads.map(run, acts))


def query(url, statement, *values):
    with psycopg.connect(url, autocommit=True) as connection:
        cursor = connection.execute(statement, values)
        return cursor.fetchall() if cursor.description else None
