"""Uploaded records. Run these through `Store.run` and `Store.ask`."""

import json
import zlib
from dataclasses import asdict
from time import time

from sqlalchemy import Connection, func, select

from conjury.engine import Json
from conjury.engine.records import Record
from conjury.server.model import TableStanding, compact
from conjury.server.refusal import Refusal
from conjury.server.store import reviews
from conjury.server.store.notices import announce
from conjury.server.store.schema import uploads
from conjury.server.store.store import Listing

UPLOADS = "uploads"  # the topic of the notice that one has been removed


def row_of(record: Record, content: bytes, standing: TableStanding) -> Json:
    """The columns that rest on the record alone. Too slow for the thread that writes."""
    return {
        "checksum": record.to_json()["checksum"],
        "game": record.game,
        "standing": compact(asdict(standing)),
        "record": zlib.compress(content),
    }


def add(connection: Connection, new_id: str, person: str, row: Json, limit: int) -> str:
    """The upload's id, which is the old one if the person has sent this record before."""
    same = (uploads.c.uploaded_by == person) & (uploads.c.checksum == row["checksum"])
    if known := connection.scalar(select(uploads.c.id).where(same)):
        return str(known)
    if (connection.scalar(select(func.count()).select_from(uploads)) or 0) >= limit:
        raise Refusal(429, f"This server is at its limit of {limit} uploaded records. Remove one.")
    connection.execute(
        uploads.insert(), {"id": new_id, "uploaded_by": person, "uploaded_at": time(), **row}
    )
    return new_id


def read(connection: Connection, upload_id: str) -> bytes | None:
    packed = connection.scalar(select(uploads.c.record).where(uploads.c.id == upload_id))
    return None if packed is None else zlib.decompress(packed)


def remove(connection: Connection, upload_id: str, person: str) -> None:
    if connection.scalar(select(uploads.c.uploaded_by).where(uploads.c.id == upload_id)) != person:
        raise Refusal(403, "Only the person who uploaded a record can remove it.")
    delete(connection, upload_id)


def delete(connection: Connection, upload_id: str) -> None:
    if not connection.execute(uploads.delete().where(uploads.c.id == upload_id)).rowcount:
        raise Refusal(404, "There is no such record on this server.")
    reviews.drop(connection, upload_id)
    announce(connection, UPLOADS, upload_id)


def listings(connection: Connection, person: str, skip: int, most: int) -> list[Listing]:
    query = (
        select(*uploads.c["id", "game", "standing", "uploaded_at"])
        .where(uploads.c.uploaded_by == person)
        .order_by(uploads.c.uploaded_at.desc())
        .offset(skip)
        .limit(most)
    )
    return [
        Listing(id_, game, TableStanding.from_json(json.loads(standing)), None, moment, [])
        for id_, game, standing, moment in connection.execute(query)
    ]
