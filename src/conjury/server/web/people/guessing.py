"""The limit on guessing a passphrase or a code."""

import ipaddress
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial

from sqlalchemy import Connection
from starlette.requests import Request

from conjury.server.model import digest
from conjury.server.refusal import Refusal
from conjury.server.settings import Limits
from conjury.server.store.people import guesses
from conjury.server.web.common.context import limits_of, store_of

PASSPHRASE = "passphrase"
CODE = "code"


@asynccontextmanager
async def guessing(request: Request, subject: str) -> AsyncIterator[None]:
    """Around a check that raises if the guess is wrong. A right guess is not counted.

    A guess is written down before it is judged, so that many at once cannot slip past the limit.
    """
    store, network = store_of(request), digest(_network_of(request))

    def check(connection: Connection) -> None:
        _check(limits_of(request), subject, *guesses.count(connection, subject, network))

    def add(connection: Connection) -> str:
        check(connection)
        return guesses.add(connection, subject, network)

    await store.ask(check)  # so that a flood never reaches the writer
    guess = await store.run(add)
    yield
    await store.run(partial(guesses.forgive, guess=guess))


def _check(limits: Limits, subject: str, own: int, everyones: int) -> None:
    """Codes are too long to find from any number of addresses, so no stranger can block them."""
    if own >= limits.wrong_guesses:
        limit = f"{limits.wrong_guesses} from one address"
    elif subject == PASSPHRASE and everyones >= limits.wrong_passphrases:
        limit = f"{limits.wrong_passphrases} from everyone together"
    else:
        return
    raise Refusal(
        429,
        f"Too many wrong guesses: the limit is {limit} in {guesses.MINUTES} minutes. "
        "Try again later.",
    )


def _network_of(request: Request) -> str:
    """With IPv6, one household has a whole /64 to choose its addresses from."""
    host = request.client.host if request.client else ""
    with suppress(ValueError):
        address = ipaddress.IPv6Address(host)
        return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))
    return host
