"""The browsers in the release's databases become profiles."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from conjury.server.store import Store
from conjury.server.store.people import accounts, overview, profiles

FIXTURES = Path(__file__).parents[2] / "fixtures" / "databases"


def rows_of(database, columns):
    return {
        table: sorted(database.execute(f"SELECT {names} FROM {table}"), key=repr)
        for table, names in columns.items()
    }


@pytest.mark.parametrize(("revision", "browsers"), [("0001", 1), ("0002", 2)])
def test_no_row_changes_and_the_host_can_tell_who_each_browser_was(tmp_path, revision, browsers):
    with closing(sqlite3.connect(tmp_path / "conjury.sqlite3")) as database:
        database.executescript((FIXTURES / f"{revision}.sql").read_text("utf-8"))
        columns = dict(
            database.execute(
                "SELECT t.name, group_concat(c.name)"
                " FROM sqlite_master t, pragma_table_info(t.name) c"
                " WHERE t.type = 'table' AND t.name != 'alembic_version' GROUP BY t.name"
            )
        )
        before = rows_of(database, columns)

        with closing(Store(tmp_path)) as store, store.engine.connect() as connection:
            people = overview.list_people(connection, overview.Selection())
            (blue,) = [one.person for one in people if one.plays_as == "Blue"]
            data = accounts.export(connection, profiles.called(connection, blue.handle))

        assert rows_of(database, columns) == before
    assert [one.devices for one in people] == [1] * browsers
    assert [table["seats"] for table in data["tables"]] == [[0]]
    assert [line["text"] for line in data["chat"]] == ["Good luck!"]
