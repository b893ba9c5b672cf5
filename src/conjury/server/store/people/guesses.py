"""Recent guesses at a secret, counted here so that all servers share one limit."""

from time import time

from sqlalchemy import Connection, func, select

from conjury.server.model import new_secret
from conjury.server.store.people.schema import guesses

MINUTES = 10


def count(connection: Connection, subject: str, network: str) -> tuple[int, int]:
    """How many came from that network, and how many from anywhere."""
    query = select(func.count().filter(guesses.c.network == network), func.count())
    recent = query.where(guesses.c.subject == subject, guesses.c.made_at > _start())
    own, everyones = connection.execute(recent).one()
    return own, everyones


def add(connection: Connection, subject: str, network: str) -> str:
    row = {"id": new_secret(), "subject": subject, "network": network, "made_at": time()}
    connection.execute(guesses.delete().where(guesses.c.made_at <= _start()))
    connection.execute(guesses.insert(), row)
    return str(row["id"])


def forgive(connection: Connection, guess: str) -> None:
    connection.execute(guesses.delete().where(guesses.c.id == guess))


def _start() -> float:
    return time() - 60 * MINUTES
