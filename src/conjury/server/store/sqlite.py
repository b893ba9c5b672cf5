"""A data folder: one server at a time, with durable commits. Commands may run beside it."""

import json
import logging
import sqlite3
from collections.abc import Sequence
from contextlib import AbstractContextManager
from pathlib import Path

from sqlalchemy import URL, Connection, create_engine, event, select
from sqlalchemy.exc import DBAPIError

from conjury.engine import ConjuryError
from conjury.server.store import schema
from conjury.server.store.changes import TableChange, write_changes
from conjury.server.store.database import Database, migrate
from conjury.server.store.notices import Notice
from conjury.server.store.peers import Peers

log = logging.getLogger("conjury")

FILE_NAME = "conjury.sqlite3"
_POLL_SECONDS = 0.5


class SqliteFile(Database):
    def __init__(self, path: Path) -> None:
        # Checked before SQLite sees the file, since it would delete the log of moves beside it.
        if path.exists() and not path.stat().st_size:
            raise holds_no_games(path)
        # Parameters hold seeds and hands, which must stay out of errors and so out of logs.
        engine = create_engine(URL.create("sqlite", database=str(path)), hide_parameters=True)
        event.listen(engine, "connect", _configure)
        event.listen(engine, "begin", _begin)
        super().__init__(engine, str(path))
        self.path = path
        self._locking = engine.execution_options(locks=True)

    def reading(self) -> AbstractContextManager[Connection]:
        return self.engine.connect()

    def _begin(self, alone: bool) -> AbstractContextManager[Connection]:
        return (self._locking if alone else self.engine).begin()

    def _send(self, connection: Connection, notices: Sequence[Notice]) -> None:
        connection.execute(schema.notices.insert(), [{"notice": n.encoded()} for n in notices])


class ServedFolder(SqliteFile):
    """The database as the folder's one server has it: made, or brought up to date."""

    def __init__(self, folder: Path) -> None:
        super().__init__(folder / FILE_NAME)
        self._lock = claim_folder(folder)
        self._for_moves: Connection | None = None
        is_new = not self.path.exists()
        try:
            with self.explained(f"Cannot open {self.name}"), self.writing() as connection:
                found = self.revision(connection)
                if found is None and not is_new:
                    raise holds_no_games(self.path)
                if found != schema.REVISION:
                    migrate(connection)
        except BaseException:
            self.close()
            raise

    def write_changes(self, changes: Sequence[TableChange]) -> set[str]:
        if not all(change.is_plain for change in changes):
            return super().write_changes(changes)
        if self._for_moves is None:  # kept, which spares each commit a visit to the pool
            self._for_moves = self.engine.connect()
        with self._for_moves.begin():
            write_changes(self._for_moves, changes)
        return set()

    def close(self) -> None:
        if self._for_moves is not None:
            self._for_moves.close()
        super().close()
        self._lock.close()

    def _send(self, connection: Connection, notices: Sequence[Notice]) -> None:
        """There is no other server to tell."""


class CommandPeers(Peers):
    """Commands beside the server leave their notices in a table."""

    def __init__(self, database: ServedFolder) -> None:
        super().__init__()
        self._database = database

    def _listen(self) -> None:
        while not self._closing.wait(_POLL_SECONDS):
            try:
                self._collect()
            except DBAPIError as error:
                log.error("Could not read notices: %s", self._database.cause_of(error))

    def _collect(self) -> None:
        database, notices = self._database, schema.notices
        with database.reading() as connection:
            rows = connection.execute(select(notices).order_by(notices.c.id)).all()
        if rows:
            with database.writing() as connection:
                connection.execute(notices.delete().where(notices.c.id <= rows[-1].id))
            database.listeners.deliver([Notice(*json.loads(row.notice)) for row in rows])


def claim_folder(folder: Path) -> sqlite3.Connection:
    """Hold the folder until the result is closed or the process dies, however it dies.

    Tables live in memory too, so a second server on the same files would overwrite moves.
    """
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock = sqlite3.connect(folder / "server.lock", timeout=1, check_same_thread=False)
        lock.execute("PRAGMA journal_mode=OFF")
        lock.execute("BEGIN EXCLUSIVE")
    except OSError as error:
        raise ConjuryError(f"Cannot use the data folder {folder}: {error.strerror}.") from error
    except sqlite3.Error as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise ConjuryError(
                f"Another Conjury server is using {folder}. Stop it, or choose another --data."
            ) from error
        raise ConjuryError(f"Cannot use the data folder {folder}: {error}.") from error
    return lock


def _configure(connection: sqlite3.Connection, _: object) -> None:
    connection.isolation_level = None
    connection.execute("PRAGMA journal_mode=WAL")
    connection.execute("PRAGMA synchronous=FULL")
    connection.execute("PRAGMA fullfsync=ON")  # on macOS, a plain fsync stops at the drive's cache


def _begin(connection: Connection) -> None:
    """The driver would leave schema changes and reads outside any transaction.

    Work that may read before it writes takes the lock first, or it would not wait for a command.
    """
    if connection.get_execution_options().get("locks"):
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    else:  # this one cannot fail, and SQLAlchemy's part would cost more than the rest of it
        connection.connection.cursor().execute("BEGIN")


def holds_no_games(path: Path) -> ConjuryError:
    return ConjuryError(
        f"{path} is empty, or is not Conjury's database. Restore it from a back-up, or move it "
        "away to start with no games."
    )
