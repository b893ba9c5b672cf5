"""The options that say where a server's games are kept."""

import os
from pathlib import Path
from typing import Annotated

import typer

from conjury.engine.errors import OptionError
from conjury.server.postgres_url import PostgresUrl

DataOption = Annotated[
    Path | None,
    typer.Option("--data", help="The folder for tables.", show_default="your user's data folder"),
]
DatabaseOption = Annotated[
    str | None,
    typer.Option(
        "--database",
        metavar="URL",
        help="postgresql://..., in place of a data folder. CONJURY_DATABASE sets it too.",
    ),
]


def place_of(data: Path | None, database: str | None) -> Path | PostgresUrl:
    """Either flag wins over the environment."""
    from platformdirs import user_data_path

    if data is not None and database is not None:
        raise OptionError("Give --data or --database, not both.")
    if data is not None and str(data).startswith(("postgresql:", "postgres:")):
        raise OptionError("--data takes a folder. Give a database's URL to --database.")
    if data is None and database is None:
        database = os.environ.get("CONJURY_DATABASE") or None
    if database is not None:
        return PostgresUrl(database)
    return (data or user_data_path("conjury", appauthor=False)).expanduser()
