"""Reviews, asked for and done. Run these through `Store.run` and `Store.ask`."""

from time import time

from sqlalchemy import Connection, select

from conjury.server.store.schema import reviews


def ask_for(connection: Connection, replay_id: str) -> None:
    insert = reviews.insert().prefix_with("OR REPLACE")
    connection.execute(insert, {"id": replay_id, "asked_at": time(), "review": None})


def keep(connection: Connection, replay_id: str, review: str) -> None:
    connection.execute(reviews.update().where(reviews.c.id == replay_id).values(review=review))


def drop(connection: Connection, replay_id: str) -> None:
    connection.execute(reviews.delete().where(reviews.c.id == replay_id))


def read(connection: Connection, replay_id: str) -> str | None:
    review: str | None = connection.scalar(
        select(reviews.c.review).where(reviews.c.id == replay_id)
    )
    return review


def unfinished(connection: Connection) -> list[str]:
    query = select(reviews.c.id).where(reviews.c.review.is_(None)).order_by(reviews.c.asked_at)
    return list(connection.scalars(query))
