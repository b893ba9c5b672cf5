"""A socket whose client stops reading."""

import asyncio
import json
from types import SimpleNamespace

from conjury.server.settings import Limits
from conjury.server.web.common.channel import Channel

KILOBYTE = "x" * 1000


class StalledSocket:
    """Takes nothing until it is `reading`."""

    def __init__(self):
        settings = SimpleNamespace(limits=Limits(backlog_bytes=10_000))
        self.app = SimpleNamespace(
            state=SimpleNamespace(registry=SimpleNamespace(settings=settings))
        )
        self.reading = asyncio.Event()
        self.received = []
        self.code = None

    async def send_text(self, text):
        await self.reading.wait()
        self.received.append(text)

    async def close(self, code):
        self.code = code


def stall_during(*steps):
    """The socket, once it has stalled through the steps and then read all that it can."""

    async def run():
        socket = StalledSocket()
        channel = Channel(socket)
        sender = asyncio.create_task(channel._send_forever())
        for step in steps:
            step(channel)
            await asyncio.sleep(0)
        socket.reading.set()
        for _ in range(10):
            await asyncio.sleep(0)
        sender.cancel()
        return socket

    return asyncio.run(run())


def sending(text):
    return lambda channel: channel.send(text)


def test_a_backlog_past_the_limit_in_bytes_is_dropped_and_the_client_told():
    socket = stall_during(*[sending(KILOBYTE)] * 20)

    assert socket.code == 4408
    assert socket.received[0] == KILOBYTE
    assert [json.loads(text)["type"] for text in socket.received[1:]] == ["closed"]


def test_a_backlog_within_the_limit_arrives_whole_with_one_message_of_any_size():
    messages = ["first", KILOBYTE, 100 * KILOBYTE, KILOBYTE, "last"]

    socket = stall_during(*map(sending, messages))

    assert (socket.received, socket.code) == (messages, None)


def test_of_documents_that_supersede_each_other_only_the_latest_is_made():
    plies, made = [], []

    async def make():
        made.append(len(plies))
        return f"ply {len(plies)}"

    def move(channel):
        plies.append("a move")
        channel.send_latest(make)

    socket = stall_during(*[move] * 500)

    assert (made, socket.received) == ([1, 500], ["ply 1", "ply 500"])
