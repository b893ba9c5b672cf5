"""Batches of work on someone's Dask cluster, which may gain and lose workers meanwhile."""

import logging
import pickle
from collections import deque
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager
from functools import lru_cache
from importlib.metadata import version
from time import monotonic
from typing import Any, TypeVar

from conjury.engine.errors import ConjuryError
from conjury.engine.extras import require
from conjury.engine.wording import quoted
from conjury.lab.pool import Batches, timed

T = TypeVar("T")

CONNECT_SECONDS = 5.0
NO_WORKER_SECONDS = 60.0
_POLL_SECONDS = 1.0
_BATCHES_A_THREAD = 4


class ClusterError(ConjuryError):
    """The scheduler cannot be reached or was lost, or its workers cannot do the job."""


def each_batch_on_cluster(
    job: Callable[[range], T], batches: Batches, address: str
) -> Generator[tuple[range, T], None, None]:
    """Each batch with its `job(batch)`, in order. Closing the generator drops the rest.

    The scheduler gives a lost worker's batches to another, so `job` must bear repeating.
    """
    require("lab", "A Dask cluster", "distributed")
    # Every batch carries the job: data that was scattered would be lost with its worker.
    packed, release = pickle.dumps(job), version("conjury")
    with _quiet_client(), _connect(address) as client:
        cluster = _Cluster(client, address)
        owed: deque[tuple[range, Any]] = deque()
        while batches.left or owed:
            with cluster.explaining():
                while batches.left and len(owed) < _BATCHES_A_THREAD * max(1, cluster.threads()):
                    batch = batches.take()
                    task = (packed, release, batch.start, batch.stop)
                    owed.append((batch, client.submit(conjury_batch, *task, pure=False)))
                batch, future = owed.popleft()
                result, seconds = cluster.wait_for(future)
            batches.learn(batch, seconds)
            yield batch, result


def conjury_batch(packed: bytes, release: str, start: int, stop: int) -> tuple[object, float]:
    """Runs on a worker. Dask's dashboard shows this name."""
    return timed(_unpack(packed, release), range(start, stop))


@lru_cache(maxsize=4)
def _unpack(packed: bytes, release: str) -> Callable[[range], object]:
    if (own := version("conjury")) != release:
        raise ClusterError(f"A worker has Conjury {own}, but this is {release}. They must match.")
    job: Callable[[range], object] = pickle.loads(packed)
    return job


def _connect(address: str) -> Any:
    from distributed import Client

    advice = "Give the address that `dask scheduler` prints, such as tcp://HOST:8786."
    if not address.strip():
        raise ClusterError(f"The scheduler's address is empty. {advice}")
    connect: Any = Client
    try:
        return connect(address.strip(), timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, TimeoutError):
        raise ClusterError(f"No Dask scheduler answers at {quoted(address)}. {advice}") from None
    except (ValueError, TypeError, RuntimeError, OverflowError) as error:
        raise ClusterError(
            f"{quoted(address)} cannot be used as a scheduler's address: {error}. {advice}"
        ) from None


@contextmanager
def _quiet_client() -> Iterator[None]:
    """The client logs a traceback for each failure that we explain in a sentence."""
    loggers = [logging.getLogger(f"distributed.{part}") for part in ("client", "batched")]
    were_off = [logger.disabled for logger in loggers]
    for logger in loggers:
        logger.disabled = True
    try:
        yield
    finally:
        for logger, was_off in zip(loggers, were_off, strict=True):
            logger.disabled = was_off


class _Cluster:
    def __init__(self, client: Any, address: str) -> None:
        self._client = client
        self._name = f"the Dask scheduler at {quoted(address)}"
        self._threads = 0
        self._asked = -_POLL_SECONDS
        self._staffed = monotonic()

    def threads(self) -> int:
        if (now := monotonic()) - self._asked >= _POLL_SECONDS:
            self._asked = now
            self._threads = sum(self._client.nthreads().values())
            if self._threads:
                self._staffed = now
        return self._threads

    def wait_for(self, future: Any) -> Any:
        while True:
            try:
                return future.result(timeout=_POLL_SECONDS)
            except TimeoutError:
                if not self.threads() and monotonic() - self._staffed >= NO_WORKER_SECONDS:
                    raise ClusterError(
                        f"For {NO_WORKER_SECONDS:g} seconds, {self._name} has had no worker. "
                        "Start some with `dask worker`."
                    ) from None

    @contextmanager
    def explaining(self) -> Iterator[None]:
        from concurrent.futures import CancelledError

        try:
            yield
        except ConjuryError:
            raise
        except Exception as error:
            if isinstance(error, OSError | CancelledError) or self._client.status != "running":
                raise ClusterError(f"The connection to {self._name} was lost.") from error
            raise ClusterError(
                f"The work failed on {self._name}. {type(error).__name__}: {error}\n"
                "The scheduler and every worker need the same Conjury, with its lab extra."
            ) from error
