"""Rate limits."""

from collections import OrderedDict
from time import monotonic

_NAMES_KEPT = 10_000


class Bucket:
    """Allows `rate` acts a second on average, and up to `burst` at once."""

    def __init__(self, rate: float, burst: float) -> None:
        self._rate = rate
        self._burst = burst
        self._left = burst
        self._when = monotonic()

    def take(self) -> bool:
        now = monotonic()
        self._left = min(self._burst, self._left + (now - self._when) * self._rate)
        self._when = now
        if self._left < 1:
            return False
        self._left -= 1
        return True


class Buckets:
    """One for each name. The oldest are forgotten, so that names cannot fill the memory."""

    def __init__(self) -> None:
        self._by_name: OrderedDict[str, Bucket] = OrderedDict()

    def take(self, name: str, rate: float, burst: float) -> bool:
        if name not in self._by_name:
            self._by_name[name] = Bucket(rate, burst)
            if len(self._by_name) > _NAMES_KEPT:
                self._by_name.popitem(last=False)
        return self._by_name[name].take()
