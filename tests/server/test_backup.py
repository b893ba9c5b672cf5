import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import Boolean, Float, Integer, LargeBinary, Text

from conjury import ConjuryError
from conjury.cli import main
from conjury.server.postgres_url import PostgresUrl
from conjury.server.store import Store, schema
from conjury.server.store.backup import back_up, restore
from conjury.server.store.places import open_existing
from tests.server.clients import DUEL, Page, Table
from tests.server.running import Server, flags_for
from tests.server.stored import add_tables, old_database

LASTING = [table for table in schema.metadata.sorted_tables if not table.info.get("transient")]
AWKWARD = {
    Text: "'; \\u0000 ☃ 🂡 %s",
    Integer: 2**31 - 2,
    Float: 1798272000.1234567,
    Boolean: True,
    LargeBinary: bytes(range(256)),
}


def awkward_row(table):
    return {
        column.name: next(v for kind, v in AWKWARD.items() if isinstance(column.type, kind))
        for column in table.columns
    }


def contents(place):
    with closing(open_existing(place)) as database, database.reading() as connection:
        return {t.name: [r._asdict() for r in connection.execute(t.select())] for t in LASTING}


def with_one_table(place, table_id):
    with closing(Store(place)) as store:
        add_tables(store, table_id)


@pytest.fixture
def copy(tmp_path):
    """A back-up of one table."""
    with_one_table(tmp_path / "source", "copied")
    back_up(tmp_path / "source", tmp_path / "copy")
    return tmp_path / "copy"


def test_every_column_of_the_schema_goes_from_either_database_into_either(
    tmp_path, cluster, database
):
    rows = {table.name: [awkward_row(table)] for table in LASTING}
    with closing(Store(tmp_path / "first")) as store, store.database.writing() as connection:
        for table in LASTING:
            connection.execute(table.insert(), rows[table.name])
    shared = [database, PostgresUrl(cluster.new_database())]
    source = tmp_path / "first"

    for number, target in enumerate([*shared, tmp_path / "second", tmp_path / "third"]):
        assert back_up(source, tmp_path / f"{number}.sqlite3") == dict.fromkeys(rows, 1)
        restore(tmp_path / f"{number}.sqlite3", target)

        assert contents(target) == rows
        source = target


def test_the_commands_copy_a_running_server_and_play_goes_on_from_the_copy(
    tmp_path, place, request, capsys
):
    with Server(tmp_path / "data", *flags_for(place)) as server:
        with pytest.raises(ConjuryError, match="is empty"):  # a start alone stores nothing to keep
            back_up(place, tmp_path / "copy")
        table = Table(server, arrange=DUEL)
        page = table.page(1)
        page.send("chat", text="before")
        table.play("sacrifice")
        before = table.read(1)
        with pytest.raises(SystemExit, match="0"):
            main(["backup", str(tmp_path / "copy"), *flags_for(place)])
    other = request.getfixturevalue("database") if isinstance(place, Path) else tmp_path / "other"

    with pytest.raises(SystemExit, match="0"):
        main(["restore", str(tmp_path / "copy"), *flags_for(other)])

    said = capsys.readouterr().out
    assert "Backed up 1 table (" in said
    assert "Restored 1 table (" in said
    assert (tmp_path / "copy").stat().st_mode & 0o077 == 0
    with Server(tmp_path / "other", *flags_for(other)) as table.server:
        assert table.read(1) == before
        table.play("sacrifice")
        page = Page(table.server, table.id, page.device)
        page.send("chat", text="after")
        assert [line[2] for line in page.chat] == ["before", "after"]


def test_a_place_with_no_database_gives_no_back_up_and_gets_no_database(tmp_path, place):
    for _ in range(2):
        with pytest.raises(ConjuryError, match="has stored nothing in"):
            back_up(place, tmp_path / "copy")

    assert list(tmp_path.iterdir()) == []


def test_backing_up_an_older_database_does_not_migrate_it(tmp_path):
    back_up(old_database(tmp_path / "old", "0002"), tmp_path / "copy")

    for file in (tmp_path / "old" / "conjury.sqlite3", tmp_path / "copy"):
        with closing(sqlite3.connect(file)) as database:
            assert database.execute("SELECT * FROM alembic_version").fetchall() == [("0002",)]


def test_a_back_up_replaces_no_file_and_names_a_missing_folder(tmp_path, copy):
    before = copy.read_bytes()

    with pytest.raises(ConjuryError, match="exists already"):
        back_up(tmp_path / "source", copy)
    with pytest.raises(ConjuryError, match=r"nowhere.copy: No such file"):
        back_up(tmp_path / "source", tmp_path / "nowhere" / "copy")
    assert copy.read_bytes() == before


def test_a_restore_replaces_games_only_when_told_to_and_never_under_a_server(place, copy):
    with closing(Store(place)) as store:
        add_tables(store, "precious")
        with pytest.raises(ConjuryError, match=r"Stop (it|them)"):
            restore(copy, place, replace=True)
    with pytest.raises(ConjuryError, match=r"is not empty.*--replace"):
        restore(copy, place)
    assert [row["id"] for row in contents(place)["tables"]] == ["precious"]

    set_aside = restore(copy, place, replace=True).set_aside

    assert [row["id"] for row in contents(place)["tables"]] == ["copied"]
    if isinstance(place, Path):
        assert [row["id"] for row in contents(set_aside)["tables"]] == ["precious"]


def test_a_database_that_a_server_only_started_on_needs_no_replacing(place, copy):
    Store(place).close()

    assert restore(copy, place).rows["tables"] == 1


def run_sql(script):
    def spoil(file):
        with closing(sqlite3.connect(file)) as database:
            database.executescript(script)

    return spoil


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (Path.unlink, "There is no back-up"),
        (lambda file: file.write_bytes(b""), "is empty"),
        (lambda file: file.write_text("my shopping list " * 100), "not a database"),
        (lambda file: file.write_bytes(file.read_bytes()[:20_000]), "malformed"),
        (run_sql("DELETE FROM tables"), "is empty"),
        (run_sql("DROP TABLE alembic_version"), "not a back-up of Conjury's"),
        (run_sql("UPDATE alembic_version SET version_num = '9999'"), "copy was written by a newer"),
    ],
)
def test_a_bad_back_up_replaces_nothing(tmp_path, copy, spoil, complaint):
    spoil(copy)

    with pytest.raises(ConjuryError, match=complaint):
        restore(copy, tmp_path / "source", replace=True)
    assert len(contents(tmp_path / "source")["tables"]) == 1


def test_a_row_that_postgresql_cannot_hold_undoes_the_whole_restore(database, copy):
    with_one_table(database, "precious")
    run_sql("INSERT INTO lessons_done VALUES ('a' || char(0), '', '')")(copy)

    with pytest.raises(ConjuryError, match="NUL"):
        restore(copy, database, replace=True)
    assert [row["id"] for row in contents(database)["tables"]] == ["precious"]


@pytest.mark.parametrize("name", ["games.sql", "games.sqlite3.gz"])
def test_a_back_up_is_not_written_under_the_ending_of_another_format(name, tmp_path, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["backup", str(tmp_path / name), "--data", str(tmp_path)])

    assert "ends in .sqlite3" in " ".join(capsys.readouterr().err.split())
    assert not list(tmp_path.iterdir())
