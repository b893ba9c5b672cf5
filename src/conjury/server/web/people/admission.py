"""Who may be here, and closing the sockets of those who no longer may."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial

from starlette.requests import HTTPConnection
from starlette.types import Message, Receive, Send

from conjury.server.refusal import Refusal
from conjury.server.store import Store
from conjury.server.store.people import devices, passphrase
from conjury.server.web.common.guards import farewell
from conjury.server.web.common.visitor import Visitor, visitor_of

log = logging.getLogger("conjury")

BARRED = "The host has barred this profile from the server."
NEEDS_PASSPHRASE = (
    "This server is for its members. Give its passphrase in a browser, or to POST /api/enter."
)
_RETRY_SECONDS = 1.0


class OpenSocket:
    """A socket that can be closed from outside. From then on nothing passes in either direction.

    Its route is told that the client has gone, and is not cancelled: it may be saving a move.
    """

    def __init__(self, receive: Receive, send: Send) -> None:
        self._receive = receive
        self._send = send
        self._is_accepted = False
        self._is_closed = False

    async def receive(self) -> Message:
        message = None if self._is_closed else await self._receive()
        gone = {"type": "websocket.disconnect", "code": 1008}
        return gone if message is None or self._is_closed else message

    async def send(self, message: Message) -> None:
        if not self._is_closed:
            self._is_accepted |= message["type"] == "websocket.accept"
            await self._send(message)

    async def close(self, why: Refusal) -> None:
        if self._is_closed:
            return
        self._is_closed = True
        with suppress(OSError, RuntimeError):  # either way, the client has gone
            if not self._is_accepted:  # a browser cannot read the reason for a refused handshake
                await self._send({"type": "websocket.accept"})
            await self._send({"type": "websocket.send", "text": farewell(why)})
            await self._send({"type": "websocket.close", "code": 4000 + why.status})


class Admission:
    """It remembers only the passphrase's hash, and forgets that on each `note_change`."""

    def __init__(self, store: Store) -> None:
        self.changes = 0
        self._store = store
        self._passphrase: tuple[int, str | None] = (-1, None)  # as of that many changes
        self._sockets: dict[OpenSocket, HTTPConnection] = {}
        self._changed = asyncio.Event()
        self._closing: set[asyncio.Task[None]] = set()

    def note_change(self, _: object) -> None:
        """A profile, a device or the passphrase has changed, here or in another process."""
        self.changes += 1
        self._changed.set()

    async def passphrase(self) -> str | None:
        changes, stored = self._passphrase
        if changes != self.changes:
            changes, stored = self.changes, await self._store.ask(passphrase.read)
            self._passphrase = (changes, stored)
        return stored

    async def refusal_for(self, visitor: Visitor) -> Refusal | None:
        profile = visitor.profile
        if profile is not None and profile.barred:
            return Refusal(403, BARRED)
        if (profile is None or not profile.admitted) and await self.passphrase() is not None:
            return Refusal(401, NEEDS_PASSPHRASE)
        return None

    @contextmanager
    def watching(
        self, socket: OpenSocket, connection: HTTPConnection, since: int
    ) -> Iterator[None]:
        """`since` is what `changes` was before the socket was let in."""
        self._sockets[socket] = connection
        if since != self.changes:
            self._changed.set()
        try:
            yield
        finally:
            del self._sockets[socket]

    async def watch_forever(self) -> None:
        while True:
            await self._changed.wait()
            self._changed.clear()
            try:
                await self._check_sockets()
            except Exception as error:
                log.error("Could not check who is connected: %s", error)
                await asyncio.sleep(_RETRY_SECONDS)
                self._changed.set()

    async def _check_sockets(self) -> None:
        sockets = dict(self._sockets)
        digests = list({visitor_of(connection).device_id for connection in sockets.values()})
        found = await self._store.ask(partial(devices.find, digests=digests))
        for socket, connection in sockets.items():
            before = visitor_of(connection)
            now = Visitor(before.cookie, before.has_cookie, *found.get(before.device_id, ()))
            if why := await self._reason_to_close(connection, before, now):
                closing = asyncio.create_task(socket.close(why))  # it may be slow to read
                self._closing.add(closing)
                closing.add_done_callback(self._closing.discard)

    async def _reason_to_close(
        self, connection: HTTPConnection, before: Visitor, now: Visitor
    ) -> Refusal | None:
        if now.device is not None and now.profile is None:
            return Refusal(401, "This device has been signed out.")
        if now.person != before.person:
            return Refusal(409, "This device has joined a profile. Reconnecting…")
        refusal = await self.refusal_for(now)
        has_token = getattr(connection.state, "has_token", False)
        return None if refusal and refusal.status == 401 and has_token else refusal
