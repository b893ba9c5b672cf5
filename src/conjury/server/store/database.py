"""What the store needs of a database, of either kind."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path

from sqlalchemy import Connection, Engine, inspect, text
from sqlalchemy.exc import DBAPIError

from conjury.engine import ConjuryError
from conjury.server.refusal import Refusal
from conjury.server.store.changes import TableChange, write_changes
from conjury.server.store.notices import Listeners, Notice
from conjury.server.store.schema import REVISION


class Unreachable(Refusal):
    """The connection failed. If that was during a commit, the commit may have been made."""

    def __init__(self) -> None:
        super().__init__(
            503, "The server cannot reach its database, so it cannot confirm this. Try again soon."
        )


class Database(ABC):
    """`name` says where it is, and has no password. The methods block."""

    def __init__(self, engine: Engine, name: str) -> None:
        self.engine = engine
        self.name = name
        self.listeners = Listeners()

    @abstractmethod
    def reading(self) -> AbstractContextManager[Connection]:
        """A transaction that sees the database as it was at one moment."""

    def glancing(self) -> AbstractContextManager[Connection]:
        """For one query, which needs no transaction."""
        return self.reading()

    @contextmanager
    def writing(self, alone: bool = True) -> Iterator[Connection]:
        """A transaction. Those that are `alone` take turns, in whichever process they run."""
        notices: list[Notice] = []
        with self._begin(alone) as connection:
            connection.info["notices"] = notices
            yield connection
            if notices:
                self._send(connection, notices)
        self.listeners.deliver(notices)

    def write_changes(self, changes: Sequence[TableChange]) -> set[str]:
        """Commit them together, and return the ids of any tables whose change came too late."""
        with self.writing(alone=False) as connection:
            write_changes(connection, changes)
        return set()

    def cause_of(self, error: BaseException) -> str:
        """Why a statement failed, without the values in it: those are seeds and hands."""
        return str(getattr(error, "orig", None) or error)

    def may_retry(self, error: BaseException) -> bool:
        """Whether a transaction was undone only to let another go on."""
        return False

    @contextmanager
    def explained(self, failure: str) -> Iterator[None]:
        """For a command: the database's errors become one line that begins with `failure`."""
        try:
            yield
        except (DBAPIError, Unreachable) as error:
            cause = self.cause_of(
                error if isinstance(error, DBAPIError) else error.__cause__ or error
            )
            raise ConjuryError(f"{failure}: {cause}. Nothing was changed.") from None

    def revision(self, connection: Connection) -> str | None:
        """Which schema it has, if any. One from a newer Conjury is refused."""
        if not inspect(connection).has_table("alembic_version"):
            return None
        found: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
        if found is not None and found > REVISION:
            raise ConjuryError(
                f"{self.name} was written by a newer Conjury. Upgrade Conjury to open it."
            )
        return found

    def close(self) -> None:
        self.engine.dispose()

    @abstractmethod
    def _begin(self, alone: bool) -> AbstractContextManager[Connection]: ...

    @abstractmethod
    def _send(self, connection: Connection, notices: Sequence[Notice]) -> None:
        """Have the other processes get these if the transaction commits."""


def migrate(connection: Connection, revision: str = REVISION) -> None:
    from alembic import command  # slow to import, and most starts need none of it
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    scripts = str(Path(__file__).with_name("migrations"))
    config.set_main_option("script_location", scripts.replace("%", "%%"))
    command.upgrade(config, revision)
