"""`conjury backup` and `conjury restore`: a server's whole database, as one file."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated

import typer

from conjury.cli.output import check_ending
from conjury.cli.screen import Screen
from conjury.cli.storage import DatabaseOption, DataOption, place_of
from conjury.engine.wording import counted


def backup(
    file: Annotated[Path, typer.Argument(help="The file to make, such as games.sqlite3.")],
    data: DataOption = None,
    database: DatabaseOption = None,
) -> None:
    """Copy all that a server keeps into a file. The server may be running."""
    from conjury.server.store.backup import back_up  # SQLAlchemy is slow to import

    check_ending("conjury backup", file, [".sqlite3", ".sqlite", ".db", ".bak"])
    place = place_of(data, database)
    rows = back_up(place, file.expanduser())
    Screen().say(f"Backed up {_contents(rows)} from {place} to {file}.")


def restore(
    file: Annotated[Path, typer.Argument(help="A back-up of either kind of database.")],
    data: DataOption = None,
    database: DatabaseOption = None,
    replace: Annotated[
        bool, typer.Option("--replace", help="Restore even over games that are there.")
    ] = False,
) -> None:
    """Fill a data folder or a PostgreSQL database from a back-up. Stop its servers first."""
    from conjury.server.store import backup

    place = place_of(data, database)
    rows, set_aside = backup.restore(file.expanduser(), place, replace)
    Screen().say(f"Restored {_contents(rows)} from {file} to {place}.")
    if set_aside is not None:
        Screen().say(f"The database that was there is now in {set_aside}.")


def _contents(rows: Mapping[str, int]) -> str:
    return f"{counted(rows['tables'], 'table')} ({counted(sum(rows.values()), 'row')} in all)"
