"""Giving a job to one server at a time. A lease ends at the latest when its server does."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial

from sqlalchemy import Connection, select

from conjury.server.refusal import Refusal
from conjury.server.store.peers import Peers
from conjury.server.store.portable import insert_new
from conjury.server.store.schema import leases, servers

_CHECK_SECONDS = 0.25


class LeaseUnavailable(Exception):
    """Another server has the lease, or may have it by now."""


@asynccontextmanager
async def holding(
    name: str, peers: Peers, run: Callable[[Callable[[Connection], bool]], Awaitable[bool]]
) -> AsyncIterator[None]:
    term = peers.term
    try:
        if not (term and await run(partial(_take, name=name, server=peers.id))):
            raise LeaseUnavailable
    except Refusal as refusal:
        raise LeaseUnavailable from refusal

    async def expire_with_the_term() -> None:
        while peers.term == term:
            await asyncio.sleep(_CHECK_SECONDS)
        expiry.reschedule(0)

    try:
        async with asyncio.timeout(None) as expiry:
            watching = asyncio.create_task(expire_with_the_term())
            try:
                yield
            finally:
                watching.cancel()
    except TimeoutError:
        if expiry.expired():
            raise LeaseUnavailable from None
        raise
    finally:
        with suppress(Refusal):  # with no database, the lease ends with this server's term
            await run(partial(_release, name=name, server=peers.id))


def _take(connection: Connection, name: str, server: str) -> bool:
    if connection.scalar(select(servers.c.id).where(servers.c.id == server)) is None:
        return False
    insert_new(connection, leases, {"name": name, "server": server})
    return bool(connection.scalar(select(leases.c.server).where(leases.c.name == name)) == server)


def _release(connection: Connection, name: str, server: str) -> bool:
    own = (leases.c.name == name) & (leases.c.server == server)
    return bool(connection.execute(leases.delete().where(own)).rowcount)
