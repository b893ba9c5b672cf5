"""Every kind of thing that a person owns, so that none is left out of a merge, a download or an
erasure."""

import json
from collections.abc import Callable
from typing import Any, NamedTuple

from sqlalchemy import Column, Connection, and_, select

from conjury.engine import Json
from conjury.server.store import schema, uploads
from conjury.server.store.league import history, organising, results
from conjury.server.store.league.schema import entrants, ratings, result_seats
from conjury.server.store.notifications import addresses
from conjury.server.store.notifications.schema import mail_addresses, push_subscriptions
from conjury.server.store.people import devices, seats
from conjury.server.store.people import schema as people_schema


class Belonging(NamedTuple):
    """`owner` is the column with the person's id, and `name` the key in their download.

    `merge` is given the id that goes and the id that stays. `export` returns what JSON can hold.
    """

    name: str
    owner: Column[Any]
    merge: Callable[[Connection, str, str], None]
    export: Callable[[Connection, str], object]
    erase: Callable[[Connection, str], None]


def rows_of(name: str, owner: Column[Any], *exported: str) -> Belonging:
    """Rows that simply change hands or are deleted. Use `_replace` where they need more.

    Where the owner is part of the primary key and both people have a row, the one who stays wins.
    """
    table = owner.table

    def merge(connection: Connection, old: str, new: str) -> None:
        if owner.primary_key:
            kept = table.alias()
            same = [kept.c[key.name] == key for key in table.primary_key if key is not owner]
            twin = select(kept).where(and_(kept.c[owner.name] == new, *same)).exists()
            connection.execute(table.delete().where(owner == old, twin))
        connection.execute(table.update().where(owner == old).values({owner: new}))

    def export(connection: Connection, person: str) -> list[Json]:
        query = select(*table.c[exported]).where(owner == person).order_by(*table.primary_key)
        return [dict(row) for row in connection.execute(query).mappings()]

    def erase(connection: Connection, person: str) -> None:
        connection.execute(table.delete().where(owner == person))

    return Belonging(name, owner, merge, export, erase)


_SEATS = rows_of("tables", schema.keys.c.digest)
_SETS = rows_of(
    "card_sets", schema.saved_sets.c.saved_by, "game", "name", "version", "saved_at", "rows"
)
_UPLOADS = rows_of("uploads", schema.uploads.c.uploaded_by, "id", "game", "uploaded_at")
_RUNS = rows_of(
    "balance_runs", schema.balance_runs.c.asked_by, "game", "kind", "asked_at", "request", "result"
)
_DEVICES = rows_of(
    "devices", people_schema.devices.c.person, "label", "came_with", "added_at", "seen_at"
)
_MAIL = rows_of("mail", mail_addresses.c.person, "address", "asked_at", "confirmed_at")


def _merge_mail(connection: Connection, old: str, new: str) -> None:
    """A confirmed address outlasts one that is not."""
    if (brought := addresses.of_person(connection, old)) and brought.confirmed_at:
        unconfirmed = mail_addresses.c.confirmed_at.is_(None)
        connection.execute(mail_addresses.delete().where(_MAIL.owner == new, unconfirmed))
    _MAIL.merge(connection, old, new)


def _merge_seats(connection: Connection, old: str, new: str) -> None:
    seats.touch_all(connection, old)
    _SEATS.merge(connection, old, new)


def _export_sets(connection: Connection, person: str) -> list[Json]:
    versions: Any = _SETS.export(connection, person)
    return [{**version, "rows": json.loads(version["rows"])} for version in versions]


def _export_runs(connection: Connection, person: str) -> list[Json]:
    runs: Any = _RUNS.export(connection, person)
    return [
        {**run, **{field: json.loads(run[field] or "null") for field in ("request", "result")}}
        for run in runs
    ]


def _erase_uploads(connection: Connection, person: str) -> None:
    for upload in connection.scalars(select(schema.uploads.c.id).where(_UPLOADS.owner == person)):
        uploads.delete(connection, upload)


def _erase_devices(connection: Connection, person: str) -> None:
    devices.sign_out(connection, _DEVICES.owner == person)


KINDS = (
    rows_of("chat", schema.chat.c.said_by, "table_id", "name", "text")._replace(
        erase=seats.erase_chat
    ),
    _SEATS._replace(merge=_merge_seats, export=seats.export, erase=seats.erase),
    # After the seats, whose tables are then locked: no game of theirs can end in between.
    Belonging("results", result_seats.c.person, results.merge, history.export, results.erase),
    rows_of("ratings", ratings.c.person, "game", "mu", "sigma", "games", "wins"),
    Belonging(
        "tournaments", entrants.c.person, organising.merge, organising.export, organising.erase
    ),
    _SETS._replace(export=_export_sets),
    _RUNS._replace(export=_export_runs),
    _UPLOADS._replace(erase=_erase_uploads),
    rows_of("pictures", schema.pictures.c.uploaded_by, "name", "uploaded_at"),
    rows_of("lessons", schema.lessons_done.c.device, "game", "lesson"),
    rows_of("codes", people_schema.codes.c.person, "kind", "made_at"),
    rows_of("push", push_subscriptions.c.person, "added_at"),
    _MAIL._replace(merge=_merge_mail),
    _DEVICES._replace(erase=_erase_devices),
)
