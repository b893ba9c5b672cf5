"""A WebSocket with limits, whose senders never wait."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from sys import getsizeof

from starlette.websockets import WebSocket, WebSocketDisconnect

from conjury.engine import ConjuryError, Json
from conjury.server.rates import Bucket
from conjury.server.refusal import Refusal, status_of
from conjury.server.tables.table import Table
from conjury.server.web.common.bodies import parse_object
from conjury.server.web.common.context import limits_of, table_of
from conjury.server.web.common.guards import farewell

_HELLO_WITHIN = 10.0
_BURST_SECONDS = 5

log = logging.getLogger("conjury")

_MessageMaker = Callable[[], Awaitable[str | None]]


class Channel:
    def __init__(self, socket: WebSocket) -> None:
        self.socket = socket
        self.limits = limits_of(socket)
        rate = self.limits.messages_per_second
        self._bucket = Bucket(rate, rate * _BURST_SECONDS)
        self._outbox: asyncio.Queue[str | _MessageMaker | Refusal] = asyncio.Queue()
        self._backlog = 0  # bytes in the outbox
        self._largest = 0  # of one message, since the outbox was last empty
        self._makers: set[_MessageMaker] = set()
        self._closing = False

    def send(self, text: str) -> None:
        """A client that falls too far behind is dropped, and starts afresh when it comes back.

        The largest message is not counted, or a long game could never be shown.
        """
        if self._closing:
            return
        size = getsizeof(text)
        self._largest = max(size, self._largest if self._backlog else 0)
        self._backlog += size
        if self._backlog - self._largest <= self.limits.backlog_bytes:
            self._outbox.put_nowait(text)
            return
        while not self._outbox.empty():
            self._outbox.get_nowait()
        self.close(Refusal(408, "The connection fell too far behind."))

    def send_latest(self, make: _MessageMaker) -> None:
        """For messages that supersede each other: one is made only when its turn comes."""
        if make not in self._makers:
            self._makers.add(make)
            self._outbox.put_nowait(make)

    def close(self, why: Refusal) -> None:
        """Say why, after all that is queued, and close with 4000 plus its status."""
        self._closing = True
        self._outbox.put_nowait(why)

    async def receive(self) -> Json:
        message = await self.socket.receive()
        if message["type"] == "websocket.disconnect":
            raise WebSocketDisconnect
        if not self._bucket.take():
            rate = self.limits.messages_per_second
            raise Refusal(429, f"Too many messages: the limit is {rate} a second.")
        text = message.get("bytes") or (message.get("text") or "").encode()
        if len(text) > self.limits.frame_bytes:
            limit = self.limits.frame_bytes
            raise Refusal(413, f"The message is too large: the limit is {limit} bytes.")
        return parse_object(text, "The message")

    async def serve(self, talk: Callable[["Channel", Table, Json], Awaitable[None]]) -> None:
        """Accept the socket, and hand `talk` its table and first message."""
        state = self.socket.app.state
        await self.socket.accept()
        sender = asyncio.create_task(self._send_forever())
        state.sockets += 1
        try:
            if state.sockets > self.limits.sockets:
                raise Refusal(429, f"This server is at its limit of {self.limits.sockets} sockets.")
            try:
                async with asyncio.timeout(_HELLO_WITHIN):
                    hello = await self.receive()
            except TimeoutError:
                raise Refusal(408, "The first message did not come in time.") from None
            await talk(self, await table_of(self.socket), hello)
        except ConjuryError as error:
            self.close(Refusal(status_of(error), str(error)))
            await asyncio.wait([sender], timeout=_HELLO_WITHIN)
        except WebSocketDisconnect:
            pass
        finally:
            state.sockets -= 1
            sender.cancel()

    def check_room(self, table: Table, seated: bool) -> None:
        """Players are counted apart, so that a crowd of spectators cannot lock them out."""
        limit = self.limits.sockets_per_table
        if sum(bool(watcher.seats) == seated for watcher in table.watchers) >= limit:
            raise Refusal(429, f"This table is at its limit of {limit} sockets.")

    async def _send_forever(self) -> None:
        with suppress(WebSocketDisconnect, RuntimeError):  # either way, the client has gone
            while not isinstance(item := await self._outbox.get(), Refusal):
                if isinstance(item, str):
                    self._backlog -= getsizeof(item)
                    await self.socket.send_text(item)
                elif text := await self._make(item):
                    await self.socket.send_text(text)
            await self.socket.send_text(farewell(item))
            await self.socket.close(4000 + item.status)

    async def _make(self, make: _MessageMaker) -> str | None:
        self._makers.remove(make)
        try:
            return await make()
        except Exception:
            log.exception("Could not make a message for %s", self.socket.url.path)
            self.close(Refusal(500, "The server met an error in showing the table."))
            return None
