"""Rate limits that several servers share. Run this through `Store.run`."""

from time import time

from sqlalchemy import Connection, select

from conjury.server.store.portable import upsert
from conjury.server.store.schema import rates

_MINUTE = 60.0


def take(connection: Connection, name: str, per_minute: int) -> bool:
    """Each act puts off the time at which the allowance is whole, by a minute at most."""
    now = time()
    connection.execute(rates.delete().where(rates.c.full_at < now))
    full_at = connection.scalar(select(rates.c.full_at).where(rates.c.name == name)) or now
    full_at += _MINUTE / per_minute
    if full_at - now > _MINUTE + 0.001:  # the sum is not exact
        return False
    upsert(connection, rates, {"name": name, "full_at": full_at})
    return True
