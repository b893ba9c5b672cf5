"""Connections and transactions."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import psycopg
from sqlalchemy import Connection, create_engine, func, inspect, select
from sqlalchemy.exc import DBAPIError
from sqlalchemy.exc import TimeoutError as PoolTimeout

from conjury.engine import ConjuryError
from conjury.server.model import new_id
from conjury.server.postgres_url import PostgresUrl
from conjury.server.refusal import Refusal
from conjury.server.store.changes import TableChange, write_changes
from conjury.server.store.database import Database, Unreachable, migrate
from conjury.server.store.notices import Notice
from conjury.server.store.postgres.moves import write_moves
from conjury.server.store.postgres.notify import CHANNEL, messages
from conjury.server.store.schema import REVISION

WRITE_LOCK = int.from_bytes(b"Conjury")  # an advisory lock
# The servers that have stopped: their lease ran out, or their connection closed and freed its lock.
STOPPED = "(expires_at < extract(epoch FROM now()) OR pg_try_advisory_xact_lock(lock))"

# A host that vanishes is noticed in seconds. The URL may set these otherwise.
_DEFAULTS = {
    "application_name": "conjury",
    "connect_timeout": 5,
    "keepalives_idle": 5,
    "keepalives_interval": 1,
    "keepalives_count": 5,
    "tcp_user_timeout": 10_000,
}
# A server that hangs must not keep its locks, and a commit must be on disk when it is acknowledged.
_SETTINGS = """
    SET idle_in_transaction_session_timeout = '5s';
    SET default_transaction_isolation = 'read committed';
    SET extra_float_digits = 3;
    SELECT set_config('synchronous_commit', 'on', false)
    WHERE current_setting('synchronous_commit') = 'off'
"""
_CONNECTIONS = 8


class PostgresDatabase(Database):
    """`sender` marks this process's notices. While `outage` is set, nothing tries to connect."""

    def __init__(self, url: PostgresUrl) -> None:
        engine = create_engine(
            "postgresql+psycopg://",
            creator=self._connect_for_transactions,
            hide_parameters=True,
            pool_size=_CONNECTIONS,
            max_overflow=0,
            pool_use_lifo=True,
        )
        super().__init__(engine, str(url))
        self.sender = new_id(10)
        self.outage: psycopg.Error | None = None
        self._url = url
        self._snapshots = engine.execution_options(isolation_level="REPEATABLE READ")
        self._glances = engine.execution_options(isolation_level="AUTOCOMMIT")
        self._for_moves: psycopg.Connection[Any] | None = None
        self._moves_are_cut_off = False

    def connect(self) -> psycopg.Connection[Any]:
        """A connection of one's own, which commits each statement."""
        parts: dict[str, Any] = {**_DEFAULTS, **self._url.parts, "client_encoding": "utf8"}
        connection = psycopg.connect(autocommit=True, **parts)
        connection.execute(_SETTINGS)
        return connection

    def reconnect(self) -> None:
        """After an outage, in which every connection may have broken."""
        self.engine.dispose()
        self._moves_are_cut_off = True
        self.outage = None

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        with self._refusing(), self._snapshots.connect() as connection:
            yield connection

    @contextmanager
    def glancing(self) -> Iterator[Connection]:
        with self._refusing(), self._glances.connect() as connection:
            yield connection

    def write_changes(self, changes: Sequence[TableChange]) -> set[str]:
        changes = sorted(changes, key=lambda change: change.table_id)  # so as not to deadlock
        if all(change.is_plain for change in changes):
            with self._refusing():
                return write_moves(self._connection_for_moves(), changes, self.sender)
        with self.writing(alone=any(change.opens_table for change in changes)) as connection:
            write_changes(connection, changes)
            self._send(connection, [c.notice() for c in changes if c.card_set is None])
        return set()

    def bring_up_to_date(self, connection: Connection) -> None:
        """Call it in `writing`, so that of servers that start together only one migrates."""
        found = self.revision(connection)
        if found == REVISION:
            return
        if found is None and inspect(connection).get_table_names():
            raise ConjuryError(f"{self.name} has another program's tables. Give Conjury its own.")
        encoding = connection.exec_driver_sql("SHOW server_encoding").scalar()
        if encoding not in ("UTF8", "SQL_ASCII"):
            raise ConjuryError(f"{self.name} stores text as {encoding}. Conjury needs UTF8.")
        if found is not None and self.count_servers(connection):
            raise ConjuryError(
                f"Servers of an older Conjury are using {self.name}. Stop them all to upgrade it."
            )
        migrate(connection)

    def count_servers(self, connection: Connection) -> int:
        query = f"SELECT count(*) FROM servers WHERE NOT {STOPPED}"
        return int(connection.exec_driver_sql(query).scalar_one())

    def cause_of(self, error: BaseException) -> str:
        """PostgreSQL's details would quote the row."""
        cause = error.orig if isinstance(error, DBAPIError) else error
        primary = cause.diag.message_primary if isinstance(cause, psycopg.Error) else None
        return " ".join((primary or str(cause)).partition("\n")[0].split())

    def may_retry(self, error: BaseException) -> bool:
        return isinstance(getattr(error, "orig", error), psycopg.errors.DeadlockDetected)

    def close(self) -> None:
        super().close()
        if self._for_moves is not None:
            self._for_moves.close()

    @contextmanager
    def _begin(self, alone: bool) -> Iterator[Connection]:
        with self._refusing(), self.engine.begin() as connection:
            if alone:
                connection.execute(select(func.pg_advisory_xact_lock(WRITE_LOCK)))
            yield connection

    def _send(self, connection: Connection, notices: Sequence[Notice]) -> None:
        for message in messages(self.sender, notices):
            connection.execute(select(func.pg_notify(CHANNEL, message)))

    @contextmanager
    def _refusing(self) -> Iterator[None]:
        """Put a lost connection, and text that PostgreSQL cannot hold, into words."""
        if (outage := self.outage) is not None:
            raise Unreachable from outage
        try:
            yield
        except PoolTimeout as error:
            raise Unreachable from error
        except (DBAPIError, psycopg.Error) as error:
            cause = error.orig if isinstance(error, DBAPIError) else error
            if _is_lost_connection(cause) or getattr(error, "connection_invalidated", False):
                raise Unreachable from cause
            if isinstance(cause, psycopg.DataError) and "NUL" in str(cause):
                raise Refusal(422, "Text cannot have the character NUL in it.") from None
            raise

    def _connect_for_transactions(self) -> psycopg.Connection[Any]:
        connection = self.connect()
        connection.autocommit = False
        return connection

    def _connection_for_moves(self) -> psycopg.Connection[Any]:
        if self._for_moves is not None and self._moves_are_cut_off:
            self._for_moves.close()
        if self._for_moves is None or self._for_moves.closed:
            self._moves_are_cut_off = False
            self._for_moves = self.connect()
            # The statement's plan is kept, and one made for few tables would read them all.
            self._for_moves.execute("SET enable_seqscan = off; SET jit = off")
        return self._for_moves


def _is_lost_connection(error: BaseException | None) -> bool:
    """Or an operator ended the statement: see SQLSTATE's classes. The client's errors have none."""
    if not isinstance(error, psycopg.OperationalError):
        return False
    return error.sqlstate is None or error.sqlstate.startswith(("08", "57"))
