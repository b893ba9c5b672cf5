"""Uploaded records, reviews and finished lessons. Run these through `Store.run` and `Store.ask`."""

import json
import zlib
from dataclasses import asdict
from time import time

from sqlalchemy import Connection, func, select

from conjury.engine import Json
from conjury.engine.records import Record
from conjury.server.model import TableStanding, compact
from conjury.server.refusal import Refusal
from conjury.server.store.schema import lessons_done, reviews, uploads
from conjury.server.store.store import LISTED, Listing


def upload_row(record: Record, standing: TableStanding) -> Json:
    """The columns that rest on the record alone. Too slow for the thread that writes."""
    document = record.to_json()
    return {
        "checksum": document["checksum"],
        "game": record.game,
        "standing": compact(asdict(standing)),
        "record": zlib.compress(compact(document).encode()),
    }


def add_upload(connection: Connection, new_id: str, device: str, row: Json, limit: int) -> str:
    """The upload's id, which is the old one if the device has sent this record before."""
    same = (uploads.c.uploaded_by == device) & (uploads.c.checksum == row["checksum"])
    if known := connection.scalar(select(uploads.c.id).where(same)):
        return str(known)
    if (connection.scalar(select(func.count()).select_from(uploads)) or 0) >= limit:
        raise Refusal(429, f"This server is at its limit of {limit} uploaded records. Remove one.")
    connection.execute(
        uploads.insert(), {"id": new_id, "uploaded_by": device, "uploaded_at": time(), **row}
    )
    return new_id


def read_upload(connection: Connection, upload_id: str) -> bytes | None:
    packed = connection.scalar(select(uploads.c.record).where(uploads.c.id == upload_id))
    return None if packed is None else zlib.decompress(packed)


def remove_upload(connection: Connection, upload_id: str, device: str) -> None:
    own = (uploads.c.id == upload_id) & (uploads.c.uploaded_by == device)
    if not connection.execute(uploads.delete().where(own)).rowcount:
        raise Refusal(403, "Only the browser that uploaded a record can remove it.")
    drop_review(connection, upload_id)


def list_uploads(connection: Connection, device: str) -> list[Listing]:
    query = (
        select(*uploads.c["id", "game", "standing", "uploaded_at"])
        .where(uploads.c.uploaded_by == device)
        .order_by(uploads.c.uploaded_at.desc())
        .limit(LISTED)
    )
    return [
        Listing(id_, game, TableStanding.from_json(json.loads(standing)), None, moment, [])
        for id_, game, standing, moment in connection.execute(query)
    ]


def ask_for_review(connection: Connection, replay_id: str) -> None:
    insert = reviews.insert().prefix_with("OR REPLACE")
    connection.execute(insert, {"id": replay_id, "asked_at": time(), "review": None})


def keep_review(connection: Connection, replay_id: str, review: str) -> None:
    connection.execute(reviews.update().where(reviews.c.id == replay_id).values(review=review))


def drop_review(connection: Connection, replay_id: str) -> None:
    connection.execute(reviews.delete().where(reviews.c.id == replay_id))


def read_review(connection: Connection, replay_id: str) -> str | None:
    review: str | None = connection.scalar(
        select(reviews.c.review).where(reviews.c.id == replay_id)
    )
    return review


def unfinished_reviews(connection: Connection) -> list[str]:
    query = select(reviews.c.id).where(reviews.c.review.is_(None)).order_by(reviews.c.asked_at)
    return list(connection.scalars(query))


def finish_lesson(connection: Connection, device: str, game: str, lesson: str) -> None:
    insert = lessons_done.insert().prefix_with("OR IGNORE")
    connection.execute(insert, {"device": device, "game": game, "lesson": lesson})


def finished_lessons(connection: Connection, device: str) -> set[tuple[str, str]]:
    query = select(*lessons_done.c["game", "lesson"]).where(lessons_done.c.device == device)
    return {(game, lesson) for game, lesson in connection.execute(query)}
