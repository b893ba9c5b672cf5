"""Opening a database, of whichever kind. Only PostgreSQL's needs psycopg."""

from contextlib import ExitStack
from pathlib import Path

from conjury.engine import ConjuryError
from conjury.server.postgres_url import PostgresUrl
from conjury.server.store.database import Database
from conjury.server.store.peers import Peers
from conjury.server.store.schema import REVISION
from conjury.server.store.sqlite import FILE_NAME, CommandPeers, ServedFolder, SqliteFile

Place = Path | PostgresUrl  # a data folder, or a database that servers share


def open_for_server(place: Place, lease_seconds: float) -> tuple[Database, Peers]:
    """It is made if it is new, and migrated if it is old."""
    if isinstance(place, Path):
        folder = ServedFolder(place)
        return folder, CommandPeers(folder)
    from conjury.server.store.postgres.database import PostgresDatabase
    from conjury.server.store.postgres.servers import ServerPeers

    database = PostgresDatabase(place)
    with ExitStack() as on_failure, database.explained(f"Cannot open {place}"):
        on_failure.callback(database.close)
        with database.writing() as connection:
            database.bring_up_to_date(connection)
        peers = ServerPeers(database, lease_seconds)
        on_failure.pop_all()
    return database, peers


def open_existing(place: Place, any_revision: bool = False) -> Database:
    """For a command, which may run beside servers. It makes nothing, and migrates nothing."""
    database: Database
    nothing = ConjuryError(f"Conjury has stored nothing in {place}. Check --data or --database.")
    if isinstance(place, PostgresUrl):
        from conjury.server.store.postgres.database import PostgresDatabase

        database = PostgresDatabase(place)
    elif (place / FILE_NAME).is_file():
        database = SqliteFile(place / FILE_NAME)
    else:
        raise nothing
    with ExitStack() as on_failure, database.explained(f"Cannot open {database.name}"):
        on_failure.callback(database.close)
        with database.reading() as connection:
            revision = database.revision(connection)
        if revision is None:
            raise nothing
        if revision != REVISION and not any_revision:
            raise ConjuryError(
                f"{database.name} is from an older Conjury. Start this one's server on it first."
            )
        on_failure.pop_all()
    return database
