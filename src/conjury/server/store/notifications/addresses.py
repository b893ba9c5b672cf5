"""Each person's mail address. It gets nothing but a request to confirm until it is confirmed."""

from time import time
from typing import NamedTuple

from sqlalchemy import Connection, select

from conjury.server.model import digest, new_id, new_secret
from conjury.server.refusal import Refusal
from conjury.server.store.notifications.schema import confirmations_sent, mail_addresses
from conjury.server.store.portable import upsert

_DAY = 24 * 3600
_REQUESTS_A_DAY = 3  # to one address, and by one person
_own = mail_addresses.c


class MailAddress(NamedTuple):
    address: str
    stop_token: str
    confirmed_at: float | None


def of_person(connection: Connection, person: str) -> MailAddress | None:
    query = select(*_own[MailAddress._fields]).where(_own.person == person)
    row = connection.execute(query).first()
    return MailAddress(*row) if row else None


def count_request(connection: Connection, person: str, address: str, most_in_all: int) -> None:
    """Anyone can type anyone's address, so few requests to confirm may be sent."""
    sent = confirmations_sent.c
    connection.execute(confirmations_sent.delete().where(sent.sent_at < time() - _DAY))
    rows = connection.execute(select(sent.address_digest, sent.asker_digest)).all()
    to, by = digest(address.lower()), digest(person)
    if max(sum(row[0] == to for row in rows), sum(row[1] == by for row in rows)) >= _REQUESTS_A_DAY:
        raise Refusal(429, f"The limit is {_REQUESTS_A_DAY} such mails a day. Try again tomorrow.")
    if len(rows) >= most_in_all:
        raise Refusal(429, "This server has sent all such mails that it may today.")
    row = {"id": new_id(16), "address_digest": to, "asker_digest": by, "sent_at": time()}
    connection.execute(confirmations_sent.insert(), row)


def propose(connection: Connection, person: str, address: str, token: str) -> None:
    row = {"person": person, "address": address, "asked_at": time(), "confirmed_at": None}
    tokens = {"confirm_digest": digest(token), "stop_token": new_secret()}
    upsert(connection, mail_addresses, row | tokens)


def confirm(connection: Connection, token: str) -> None:
    is_fresh = (_own.asked_at > time() - _DAY) | _own.confirmed_at.is_not(None)
    update = mail_addresses.update().where(_own.confirm_digest == digest(token), is_fresh)
    if not connection.execute(update.values(confirmed_at=time())).rowcount:
        raise Refusal(404, "This link no longer works. Ask for a new one on your profile.")


def remove(connection: Connection, person: str) -> None:
    connection.execute(mail_addresses.delete().where(_own.person == person))


def stop(connection: Connection, token: str) -> None:
    if token.isascii() and token.isprintable():
        connection.execute(mail_addresses.delete().where(_own.stop_token == token))
