"""Finished lessons. Run these through `Store.run` and `Store.ask`."""

from sqlalchemy import Connection, select

from conjury.server.store.portable import insert_new
from conjury.server.store.schema import lessons_done


def finish(connection: Connection, person: str, game: str, lesson: str) -> None:
    insert_new(connection, lessons_done, {"device": person, "game": game, "lesson": lesson})


def finished(connection: Connection, person: str) -> set[tuple[str, str]]:
    query = select(*lessons_done.c["game", "lesson"]).where(lessons_done.c.device == person)
    return {(game, lesson) for game, lesson in connection.execute(query)}
