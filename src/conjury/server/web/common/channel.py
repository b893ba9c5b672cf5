"""A WebSocket with limits, whose senders never wait."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

from starlette.websockets import WebSocket, WebSocketDisconnect

from conjury.engine import ConjuryError, Json
from conjury.server.rates import Bucket
from conjury.server.refusal import Refusal, status_of
from conjury.server.tables.table import Table
from conjury.server.web.common.context import limits_of, table_of
from conjury.server.web.common.guards import farewell, parse_object

_HELLO_WITHIN = 10.0
_BURST_SECONDS = 5
_BACKLOG = 256  # unsent messages; a client this far behind is dropped, and resyncs on return


class Channel:
    def __init__(self, socket: WebSocket) -> None:
        self.socket = socket
        self.limits = limits_of(socket)
        rate = self.limits.messages_per_second
        self._bucket = Bucket(rate, rate * _BURST_SECONDS)
        self._outbox: asyncio.Queue[str | Refusal] = asyncio.Queue()

    def send(self, text: str) -> None:
        waiting = self._outbox.qsize()
        if waiting < _BACKLOG:
            self._outbox.put_nowait(text)
        elif waiting == _BACKLOG:
            self.close(Refusal(408, "The connection fell too far behind."))

    def close(self, why: Refusal) -> None:
        """Say why, after all that is queued, and close with 4000 plus its status."""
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
            while isinstance(item := await self._outbox.get(), str):
                await self.socket.send_text(item)
            await self.socket.send_text(farewell(item))
            await self.socket.close(4000 + item.status)
