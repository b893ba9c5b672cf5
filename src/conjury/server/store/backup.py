"""Back-ups. One is a SQLite file, whichever kind of database it was made from.

Each is built under another name and checked, so that a failure leaves no file that looks whole.
"""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from sqlalchemy import Connection, func, inspect, select
from sqlalchemy.exc import DBAPIError

from conjury.engine import ConjuryError
from conjury.engine.wording import counted
from conjury.server.postgres_url import PostgresUrl
from conjury.server.store import copying
from conjury.server.store.copying import RowCounts
from conjury.server.store.database import Database, migrate
from conjury.server.store.places import Place, open_existing
from conjury.server.store.sqlite import FILE_NAME, SqliteFile, claim_folder

_NO_TIME_LIMIT = "SET LOCAL idle_in_transaction_session_timeout = 0"
_SQLITE_FILES = ("", "-wal", "-shm")  # endings of the database's name


class Restored(NamedTuple):
    rows: RowCounts
    set_aside: Path | None = None  # the folder that has the database which was replaced


def back_up(place: Place, file: Path) -> RowCounts:
    """Copy the database as it is at one moment. Servers may be running, also older ones."""
    if os.path.lexists(file):
        raise ConjuryError(f"{file} exists already. A back-up never replaces a file.")
    with (
        closing(open_existing(place, any_revision=True)) as source,
        _files_explained(f"Cannot back up {source.name} to {file}"),
        _draft_in(file.parent) as draft,
    ):
        if isinstance(source, SqliteFile):
            _snapshot(source.path, draft)
        else:
            _download(source, draft)
        rows = _finish(draft, source.name)
        _put_in_place(draft, file)
    return rows


def restore(file: Path, place: Place, replace: bool = False) -> Restored:
    """A back-up from an older Conjury is migrated. The file itself is never changed."""
    if not file.is_file():
        raise ConjuryError(f"There is no back-up at {file}.")
    with _files_explained(f"Cannot restore {file}"):
        if isinstance(place, PostgresUrl):
            with _draft_in(None) as draft:
                rows = _read_back_up(file, draft)
                _upload(draft, place, replace)
            return Restored(rows)
        with closing(claim_folder(place)), _draft_in(place) as draft:
            rows = _read_back_up(file, draft)
            set_aside = _make_room(place, replace)
            _put_in_place(draft, place / FILE_NAME)
        return Restored(rows, set_aside)


def _read_back_up(file: Path, draft: Path) -> RowCounts:
    if not file.stat().st_size:
        raise _nothing_in(str(file))
    _snapshot(file, draft)
    with closing(SqliteFile(draft)) as copy, copy.writing() as connection:
        copy.name = str(file)
        if copy.revision(connection) is None:
            raise ConjuryError(f"{file} is not a back-up of Conjury's.")
        migrate(connection)
    return _finish(draft, str(file))


def _snapshot(path: Path, draft: Path) -> None:
    """Through SQLite, since the latest moves may be in a second file."""
    with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as source:
        source.execute("SELECT count(*) FROM sqlite_master")  # VACUUM would blame the draft
        source.execute("VACUUM INTO ?", [str(draft)])


def _download(source: Database, draft: Path) -> None:
    with (
        source.explained(f"Cannot back up {source.name}"),
        source.reading() as reading,
        closing(SqliteFile(draft)) as copy,
        copy.writing() as writing,
    ):
        reading.exec_driver_sql(_NO_TIME_LIMIT)
        migrate(writing, str(source.revision(reading)))
        copying.copy_rows(reading, writing, copying.lasting_tables(writing))


def _upload(draft: Path, url: PostgresUrl, replace: bool) -> None:
    """In one transaction, during which no server can start."""
    from conjury.server.store.postgres.database import PostgresDatabase

    with (
        closing(PostgresDatabase(url)) as target,
        target.explained(f"Cannot restore into {url}"),
        target.writing() as writing,
        closing(SqliteFile(draft)) as copy,
        copy.reading() as reading,
    ):
        writing.exec_driver_sql(_NO_TIME_LIMIT)
        target.bring_up_to_date(writing)
        if running := target.count_servers(writing):
            raise ConjuryError(f"{url} is in use by {counted(running, 'server')}. Stop them first.")
        if not replace and any(copying.count_rows(writing).values()):
            raise _occupied(target.name, "discard what it holds")
        copying.copy_rows(reading, writing, copying.lasting_tables(reading))
        _continue_numbering(writing)


def _continue_numbering(connection: Connection) -> None:
    """PostgreSQL's sequences know nothing of rows that came with their numbers."""
    for table in copying.lasting_tables(connection):
        if (column := table.autoincrement_column) is not None:
            sequence = func.pg_get_serial_sequence(table.name, column.name)
            connection.execute(select(func.setval(sequence, func.max(column))))


def _finish(draft: Path, origin: str) -> RowCounts:
    """Check the copy, and make it one file with nothing about running servers in it."""
    with closing(SqliteFile(draft)) as copy, copy.writing() as connection:
        rows = copying.count_rows(connection)
        for name in filter(inspect(connection).has_table, copying.transient_tables()):
            connection.exec_driver_sql(f'DELETE FROM "{name}"')
    if not any(rows.values()):
        raise _nothing_in(origin)
    with closing(sqlite3.connect(draft)) as file:
        file.execute("PRAGMA journal_mode=DELETE")
        if (verdict := file.execute("PRAGMA integrity_check(1)").fetchone()[0]) != "ok":
            raise ConjuryError(f"{origin} is damaged: {verdict}.")
    return rows


def _make_room(folder: Path, replace: bool) -> Path | None:
    """Move a folder's database aside, if it has one. A log of moves would spoil the new one."""
    files = [path for end in _SQLITE_FILES if (path := folder / (FILE_NAME + end)).exists()]
    if not files:
        return None
    if _is_blank(folder):
        for path in files:
            path.unlink(missing_ok=True)
        return None
    if not replace:
        raise _occupied(str(folder), "move what it holds aside")
    aside = folder / time.strftime("replaced-%Y-%m-%d-%H%M%S")
    aside.mkdir(mode=0o700)
    for path in filter(Path.exists, files):
        path.rename(aside / path.name)
    return aside


def _is_blank(folder: Path) -> bool:
    """Whether it is a sound database that was never used. A damaged one may yet be rescued."""
    with (
        suppress(ConjuryError, DBAPIError),
        closing(open_existing(folder, any_revision=True)) as database,
        database.reading() as connection,
    ):
        return not any(copying.count_rows(connection).values())
    return False


def _put_in_place(draft: Path, path: Path) -> None:
    draft.chmod(0o600)  # it shows every hand
    with draft.open("rb+") as written:
        os.fsync(written.fileno())
    draft.rename(path)
    if os.name == "posix":  # or a power cut could undo the renaming
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


@contextmanager
def _draft_in(folder: Path | None) -> Iterator[Path]:
    with TemporaryDirectory(prefix=".conjury-copy-", dir=folder) as private:
        yield Path(private, FILE_NAME)


@contextmanager
def _files_explained(failure: str) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error, DBAPIError) as error:
        cause = getattr(error, "strerror", None) or getattr(error, "orig", None) or error
        raise ConjuryError(f"{failure}: {cause}.") from None


def _nothing_in(origin: str) -> ConjuryError:
    return ConjuryError(f"{origin} is empty: it has no games, card sets or people to copy.")


def _occupied(name: str, effect: str) -> ConjuryError:
    return ConjuryError(
        f"{name} is not empty, so nothing was restored. Give --replace to {effect}, "
        "or restore somewhere else."
    )
