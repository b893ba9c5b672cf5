"""Databases for tests to begin with."""

import sqlite3
from contextlib import closing
from pathlib import Path

from conjury.server.settings import Limits
from conjury.server.store import balance_runs, schema

FIXTURES = Path(__file__).parents[1] / "fixtures" / "databases"
FIXTURE_DEVICE = "the-cookie-of-the-browser-that-made-this-fixture"
PROGRESS = {"ply": 0, "entry_count": 0, "moved_at": 1.0}


def old_database(folder, revision):
    folder.mkdir()
    with closing(sqlite3.connect(folder / "conjury.sqlite3")) as database:
        database.executescript((FIXTURES / f"{revision}.sql").read_text("utf-8"))
    return folder


def add_tables(store, *ids):
    """Rows only: they have no game that could be loaded."""
    rows = [{"id": one, "game": "", "setup": "", "standing": "", **PROGRESS} for one in ids]
    with store.database.writing() as connection:
        connection.execute(schema.tables.insert(), rows)


def add_finished_run(connection, person, kept=500):
    """A balance run with an empty result. Returns its id."""
    run = balance_runs.NewRun(person, "wands", "measure", "", "", "{}")
    run_id = balance_runs.ask_for(connection, run, Limits())
    balance_runs.finish(connection, run_id, kept, result="{}")
    return run_id
