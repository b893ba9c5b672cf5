"""Each device's subscription to Web Push, and the server's key for it."""

import json
from time import time

from sqlalchemy import Connection, and_, select

from conjury.engine import Json
from conjury.server.model import compact
from conjury.server.store.notifications.schema import push_key, push_subscriptions
from conjury.server.store.people.schema import devices
from conjury.server.store.portable import insert_new, upsert

_own = push_subscriptions.c
# A device that is signed out, or has gone to another profile, gets nothing more.
SIGNED_IN = push_subscriptions.join(
    devices, and_(devices.c.digest == _own.device, devices.c.person == _own.person)
)


def private_key(connection: Connection) -> str:
    return connection.scalar(select(push_key.c.private_key)) or ""


def offer_private_key(connection: Connection, key: str) -> str:
    """The first key stays, since every subscription is tied to it."""
    insert_new(connection, push_key, {"id": 1, "private_key": key})
    return private_key(connection)


def add(connection: Connection, device: str, person: str, subscription: Json) -> None:
    remove(connection, subscription)  # the same browser may have it under a cookie that it lost
    row = {"device": device, "person": person, "subscription": compact(subscription)}
    upsert(connection, push_subscriptions, {**row, "added_at": time()})


def remove(connection: Connection, subscription: Json) -> None:
    connection.execute(
        push_subscriptions.delete().where(_own.subscription == compact(subscription))
    )


def remove_device(connection: Connection, device: str) -> None:
    connection.execute(push_subscriptions.delete().where(_own.device == device))


def of_person(connection: Connection, person: str) -> dict[str, Json]:
    """By device."""
    query = select(_own.device, _own.subscription).select_from(SIGNED_IN)
    rows = connection.execute(query.where(_own.person == person))
    return {device: json.loads(subscription) for device, subscription in rows}
