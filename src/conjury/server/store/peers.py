"""What a server knows of the other processes that use its database."""

from abc import ABC, abstractmethod
from threading import Event, Thread
from time import time

from conjury.server.model import new_id

SERVERS = "servers"  # the topic of the notice that a server has come or gone


class Peers(ABC):
    """A thread that hears their notices.

    `id` is this server's, and `alive` has all that run. `up_since` is from when at least one of
    them has been serving without a break.
    """

    def __init__(self) -> None:
        self.id = new_id(10)
        self.alive = frozenset([self.id])
        self.up_since = time()
        self._closing = Event()
        self._thread = Thread(target=self._listen, name="conjury-listener", daemon=True)

    @property
    def term(self) -> int:
        """0 while this server's leases may have run out, and a new number after each such time."""
        return 1

    def start(self) -> None:
        self._thread.start()

    def close(self) -> None:
        self._closing.set()
        self._thread.join()

    @abstractmethod
    def _listen(self) -> None: ...
