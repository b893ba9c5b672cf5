"""This server among the others: one connection that listens, and that shows it to be running.

A server runs while it has a row in `servers`. Any other deletes that row, and with it the server's
leases, once the connection has closed or the row has not been renewed in time.
"""

import logging
import secrets
from contextlib import suppress
from time import monotonic, time
from typing import Any

import psycopg

from conjury.server.store.database import Unreachable
from conjury.server.store.notices import Notice
from conjury.server.store.peers import SERVERS, Peers
from conjury.server.store.postgres.database import STOPPED, WRITE_LOCK, PostgresDatabase
from conjury.server.store.postgres.notify import CHANNEL, notices_in
from conjury.server.store.schema import REVISION

log = logging.getLogger("conjury")

_RENEWALS = 5  # in the time of one lease
_PAUSE_SECONDS = 0.2  # between tries to connect, and the longest that closing waits
_EXPIRY = "extract(epoch FROM clock_timestamp()) + %(seconds)s"
_RENEW = f"UPDATE servers SET expires_at = {_EXPIRY} WHERE id = %(id)s"
_REMOVE_STOPPED = f"""
    DELETE FROM servers WHERE id IN (
        SELECT id FROM servers WHERE id <> %(id)s AND {STOPPED} FOR UPDATE SKIP LOCKED
    )
"""
_JOIN = f"""
    INSERT INTO servers (id, lock, expires_at, up_since)
    SELECT %(id)s, %(lock)s, {_EXPIRY}, coalesce((SELECT min(up_since) FROM servers), %(now)s)
    FROM alembic_version WHERE version_num = '{REVISION}'
    RETURNING up_since
"""


class ServerPeers(Peers):
    def __init__(self, database: PostgresDatabase, lease_seconds: float) -> None:
        super().__init__()
        self._database = database
        self._seconds = lease_seconds
        self._values = {"id": self.id, "seconds": lease_seconds}
        self._joins = 0
        self._sure_until = 0.0
        try:
            self._connection = self._join()
        except psycopg.Error as error:
            raise Unreachable from error

    @property
    def term(self) -> int:
        return self._joins if monotonic() < self._sure_until else 0

    def _listen(self) -> None:
        while not self._closing.is_set():
            try:
                with self._connection:
                    self._hear()
            except psycopg.Error as error:
                log.warning("Lost the database: %s", self._database.cause_of(error))
            self._sure_until = 0.0
            self._rejoin()

    def _hear(self) -> None:
        """Until this server closes, or finds that the others have given it up."""
        renew_at = 0.0
        while not self._closing.is_set():
            if monotonic() >= renew_at:
                renew_at = monotonic() + self._seconds / _RENEWALS
                if not self._renew():
                    log.warning("This server stalled, so the others took over its work")
                    return
            self._pass_on(self._connection, _PAUSE_SECONDS)
        self._connection.execute("DELETE FROM servers WHERE id = %(id)s", self._values)

    def _pass_on(self, connection: psycopg.Connection[Any], seconds: float) -> None:
        for message in connection.notifies(timeout=seconds):
            with suppress(ValueError, TypeError):  # anyone who can connect can notify
                self._database.listeners.deliver(notices_in(message.payload, self._database.sender))

    def _renew(self) -> bool:
        began = monotonic()
        if not self._connection.execute(_RENEW, self._values).rowcount:
            return False
        self._sure_until = began + self._seconds
        self._connection.execute(_REMOVE_STOPPED, self._values)
        self._note_who_runs(self._connection)
        return True

    def _rejoin(self) -> None:
        while not self._closing.is_set():
            try:
                self._connection = self._join()
            except psycopg.Error as error:
                self._database.outage = error
                self._closing.wait(_PAUSE_SECONDS)
            else:
                log.warning("Connected to the database again")
                self._database.reconnect()
                self._database.listeners.missed()
                return
        self._connection.close()

    def _join(self) -> psycopg.Connection[Any]:
        connection, began = self._database.connect(), monotonic()
        # A new lock each time: PostgreSQL may not know yet that the last connection has gone.
        values = {**self._values, "lock": secrets.randbelow(2**63), "now": time()}
        try:
            connection.execute(f"SET synchronous_commit = off; LISTEN {CHANNEL}")
            connection.execute("SELECT pg_advisory_lock(%(lock)s)", values)
            with connection.transaction():
                connection.execute(f"SELECT pg_advisory_xact_lock({WRITE_LOCK})")
                connection.execute("DELETE FROM servers WHERE id = %(id)s", values)
                connection.execute(_REMOVE_STOPPED, values)
                if (joined := connection.execute(_JOIN, values).fetchone()) is None:
                    raise psycopg.OperationalError("another version of Conjury has migrated it")
            self._note_who_runs(connection)
        except BaseException:
            connection.close()
            raise
        (self.up_since,) = joined
        self._joins += 1
        self._sure_until = began + self._seconds
        return connection

    def _note_who_runs(self, connection: psycopg.Connection[Any]) -> None:
        alive = frozenset(server for (server,) in connection.execute("SELECT id FROM servers"))
        if alive != self.alive:
            self._pass_on(connection, 0)  # a server's last words come before the news of its end
            stopped, self.alive = self.alive - alive, alive
            self._database.listeners.deliver([Notice(SERVERS, sorted(stopped))])
