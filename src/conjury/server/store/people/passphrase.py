"""The club's passphrase. People choose it, so it is salted and stretched with scrypt."""

import hashlib
import secrets
import unicodedata

from sqlalchemy import Connection, select

from conjury.server.refusal import Refusal
from conjury.server.store.people.schema import club, devices, people

SHORTEST = 8
LONGEST = 200


def hashed(phrase: str) -> str:
    """Slow on purpose, as is `matches`. Call them from a thread."""
    if not SHORTEST <= len(_plain(phrase)) <= LONGEST:
        raise Refusal(422, f"A passphrase needs from {SHORTEST} to {LONGEST} characters.")
    return _stretched(phrase, secrets.token_hex(16))


def matches(phrase: str, stored: str) -> bool:
    return secrets.compare_digest(_stretched(phrase, stored.split("$")[1]), stored)


def read(connection: Connection) -> str | None:
    stored: str | None = connection.scalar(select(club.c.passphrase))
    return stored


def write(connection: Connection, stored: str | None) -> None:
    """With `None`, anyone may come in."""
    if stored is None:
        connection.execute(club.delete())
    elif not connection.execute(club.update().values(passphrase=stored)).rowcount:
        connection.execute(club.insert(), {"id": 1, "passphrase": stored})


def ask_everyone_again(connection: Connection) -> None:
    hosts = select(devices.c.person).where(devices.c.is_host)
    connection.execute(people.update().where(people.c.id.not_in(hosts)).values(admitted=False))


def _plain(phrase: str) -> str:
    """A phone adds capitals and spaces by itself."""
    return " ".join(unicodedata.normalize("NFKC", phrase).casefold().split())


def _stretched(phrase: str, salt: str) -> str:
    text = _plain(phrase).encode(errors="replace")
    return f"scrypt${salt}${hashlib.scrypt(text, salt=salt.encode(), n=2**14, r=8, p=5).hex()}"
