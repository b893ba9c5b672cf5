"""Telling every server of a change. The database carries the notice, with the commit."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection

from conjury.server.model import compact

log = logging.getLogger("conjury")

LONGEST_NOTICE = 7800  # bytes: PostgreSQL takes 8,000, with the sender's name


class Notice(NamedTuple):
    topic: str
    payload: Any

    def encoded(self) -> str:
        """One line of ASCII."""
        return compact(self)


def announce(connection: Connection, topic: str, payload: object) -> None:
    """Once this transaction commits, the topic's listeners get `payload` on every server.

    It is a little JSON, and not null. On this server they have run before `Store.run` returns.
    """
    notice = Notice(topic, payload)
    if payload is None or len(notice.encoded()) > LONGEST_NOTICE:
        raise ValueError(f"A notice of {topic} must have a payload, and a small one.")
    connection.info["notices"].append(notice)


class Listeners:
    """Any thread may deliver. Listeners run on the event loop, in the order of the notices."""

    def __init__(self) -> None:
        self._by_topic: defaultdict[str, list[Callable[[Any], None]]] = defaultdict(list)
        self._loop: asyncio.AbstractEventLoop | None = None

    def add(self, topic: str, listener: Callable[[Any], None]) -> None:
        self._loop = asyncio.get_running_loop()
        self._by_topic[topic].append(listener)

    def deliver(self, notices: Sequence[Notice]) -> None:
        if notices and self._loop is not None and not self._loop.is_closed():
            self._loop.call_soon_threadsafe(self._call, notices)

    def missed(self) -> None:
        self.deliver([Notice(topic, None) for topic in list(self._by_topic)])

    def _call(self, notices: Sequence[Notice]) -> None:
        for topic, payload in notices:
            for listener in self._by_topic.get(topic, ()):
                try:
                    listener(payload)
                except Exception:  # the other listeners must still hear
                    log.exception("Could not act on a notice of %s", topic)
