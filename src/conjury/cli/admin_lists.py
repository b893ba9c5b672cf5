"""`conjury admin list`: what is on a server."""

from collections.abc import Callable
from contextlib import closing
from datetime import datetime
from enum import StrEnum
from typing import Annotated, Any

import typer

from conjury.cli.arguments import JsonFlag
from conjury.cli.screen import Screen, print_json
from conjury.cli.storage import DatabaseOption, DataOption, place_of


class ListKind(StrEnum):
    PEOPLE = "people"
    TABLES = "tables"
    CHAT = "chat"
    SETS = "sets"
    PICTURES = "pictures"
    UPLOADS = "uploads"


def list_stored(
    kind: ListKind,
    person: Annotated[str, typer.Option(help="Only this person's, by name or id.")] = "",
    most: Annotated[int, typer.Option(min=1, max=10**9, help="How many to show.")] = 100,
    as_json: JsonFlag = False,
    data: DataOption = None,
    database: DatabaseOption = None,
) -> None:
    """List people by name, or the latest tables, chat lines, card sets, pictures or uploads."""
    from conjury.server.store.people import overview, profiles
    from conjury.server.store.places import open_existing

    with (
        closing(open_existing(place_of(data, database))) as opened,
        opened.explained("Cannot read the database"),
        opened.reading() as connection,
    ):
        whose = profiles.called(connection, person).id if person else None
        items = overview.LISTS[kind](connection, overview.Selection(0, most + 1, whose))
    rows = [_ROWS[kind](item) for item in items[:most]]
    if as_json:
        print_json(rows)
    elif rows:
        Screen().table(
            list(rows[0]), [list(map(_cell, row.values())) for row in rows], figures=False
        )
    else:
        Screen().say("There are none.")
    if len(items) > most:
        Screen(stderr=True).say(f"There are more than these {most}. Raise --most to see them.")


def _when(moment: float) -> str:
    return datetime.fromtimestamp(moment).astimezone().isoformat(timespec="minutes")


def _cell(value: object) -> str:
    return ", ".join(value) if isinstance(value, list) else "" if value is None else str(value)


def _role(item: Any) -> str:
    return "host" if item.is_host else "barred" if item.person.barred else "member"


_ROWS: dict[ListKind, Callable[[Any], dict[str, object]]] = {
    ListKind.PEOPLE: lambda item: {
        "id": item.person.handle,
        "name": item.person.name,
        "plays_as": item.plays_as,
        "role": _role(item),
        "tables": item.tables,
        "seen": _when(item.seen_at),
    },
    ListKind.TABLES: lambda item: {
        "id": item.id,
        "game": item.game,
        "state": item.state,
        "players": item.players,
        "moved": _when(item.moved_at),
    },
    ListKind.CHAT: lambda item: {
        "id": item.id,
        "table": item.table_id,
        "person": item.handle,
        "name": item.name,
        "text": item.text,
    },
    ListKind.SETS: lambda item: {
        "game": item.game,
        "name": item.name,
        "versions": item.versions,
        "person": item.owner or item.handle,
        "saved": _when(item.saved_at),
    },
    ListKind.PICTURES: lambda item: {
        "name": item.name,
        "bytes": item.size,
        "person": item.owner or item.handle,
        "uploaded": _when(item.uploaded_at),
    },
    ListKind.UPLOADS: lambda item: {
        "id": item.id,
        "game": item.game,
        "bytes": item.size,
        "person": item.owner or item.handle,
        "uploaded": _when(item.uploaded_at),
    },
}
