"""Opening the data folder: one server at a time, durable commits, and the current schema."""

import sqlite3
from pathlib import Path

from sqlalchemy import URL, Connection, Engine, create_engine, event, inspect, text
from sqlalchemy.exc import DBAPIError

from conjury.engine import ConjuryError
from conjury.server.store.schema import REVISION

FILE_NAME = "conjury.sqlite3"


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


def open_database(folder: Path) -> Engine:
    path = folder / FILE_NAME
    is_new = not path.exists()
    # Checked before SQLite sees the file, since it would delete the log of moves beside it.
    if not is_new and not path.stat().st_size:
        raise _holds_no_games(path)
    # Parameters hold seeds and hands, which must stay out of errors and so out of logs.
    engine = create_engine(URL.create("sqlite", database=str(path)), hide_parameters=True)
    event.listen(engine, "connect", _configure)
    # The driver would leave schema changes and reads outside any transaction.
    event.listen(engine, "begin", lambda connection: connection.exec_driver_sql("BEGIN"))
    try:
        with engine.begin() as connection:
            _migrate(connection, path, is_new)
    except DBAPIError as error:
        raise ConjuryError(f"Cannot open {path}: {error.orig}. It was left as it is.") from error
    return engine


def _configure(connection: sqlite3.Connection, _: object) -> None:
    connection.isolation_level = None
    connection.execute("PRAGMA journal_mode=WAL")
    connection.execute("PRAGMA synchronous=FULL")
    connection.execute("PRAGMA fullfsync=ON")  # on macOS, a plain fsync stops at the drive's cache


def _holds_no_games(path: Path) -> ConjuryError:
    return ConjuryError(
        f"{path} is empty, or is not Conjury's database. Restore it from a back-up, or move it "
        "away to start with no games."
    )


def _migrate(connection: Connection, path: Path, is_new: bool) -> None:
    found = None
    if inspect(connection).has_table("alembic_version"):
        found = connection.scalar(text("SELECT version_num FROM alembic_version"))
    if found is None and not is_new:
        raise _holds_no_games(path)
    if found == REVISION:
        return
    if found is not None and found > REVISION:
        raise ConjuryError(f"{path} was written by a newer Conjury. Upgrade Conjury to open it.")
    from alembic import command  # slow to import, and most starts need none of it
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    scripts = str(Path(__file__).with_name("migrations"))
    config.set_main_option("script_location", scripts.replace("%", "%%"))
    command.upgrade(config, "head")
