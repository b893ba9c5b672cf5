"""The host's own bots, from `serve --bot`. Requests and stored tables know them only by name."""

import re
from collections.abc import Iterable, Mapping
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial

from conjury.bots import LEVELS
from conjury.engine.catalog import find_box
from conjury.engine.errors import OptionError
from conjury.engine.wording import quoted, unknown
from conjury.lab.entrants import check_bots, normal_name
from conjury.lab.factories import BotError
from conjury.lab.processes import WORKER_DIED, WorkerPool

_NAME = re.compile(r"[a-z][a-z0-9_-]{0,19}")
_TAKEN = (*LEVELS, "human", "open", "other")


@dataclass(frozen=True)
class Agents:
    """`entrants` has each one as the arena would name it, by its game (or "" for all) and name."""

    entrants: Mapping[tuple[str, str], str] = field(default_factory=dict)

    @classmethod
    def of(cls, pairs: Iterable[str]) -> "Agents":
        """From each `NAME=module:factory` or `GAME/NAME=module:factory`."""
        entrants: dict[tuple[str, str], str] = {}
        for pair in pairs:
            left, equals, entrant = pair.partition("=")
            game, _, name = left.strip().lower().rpartition("/")
            if not equals or not _NAME.fullmatch(name):
                raise OptionError(
                    f"--bot takes NAME=module:factory, not {quoted(pair)}. A name starts with a "
                    "letter, and has up to 20 of a to z, digits, - and _."
                )
            key = (game and find_box(game).name, name)
            if name in _TAKEN or key in entrants:
                raise OptionError(f"--bot: the name {quoted(name)} is taken. Choose another.")
            entrants[key] = normal_name(entrant)
        return cls(entrants)

    def names(self, game: str) -> tuple[str, ...]:
        return tuple(dict.fromkeys(name for only, name in self.entrants if only in ("", game)))

    def entrant(self, game: str, name: str) -> str | None:
        return self.entrants.get((game, name)) or self.entrants.get(("", name))

    def check(self, seconds: float) -> None:
        """Make each once, in another process, so that the server never runs their code."""
        with closing(WorkerPool(1)) as pool:
            for entrant in self.entrants.values():
                try:
                    pool.submit(partial(check_bots, [entrant], 1.0, None), seconds).result()
                except TimeoutError:
                    raise BotError(
                        f"{quoted(entrant)} made no bot in {seconds:g} s. "
                        "If it needs longer, raise the limit agent_seconds."
                    ) from None
                except WORKER_DIED:
                    raise BotError(f"Making {quoted(entrant)} ended its process.") from None


def check_bot(name: object, agents: Iterable[str]) -> str:
    """A request's choice of a level, or of one of the `agents`."""
    known = (*LEVELS, *agents)
    if not isinstance(name, str) or name not in known:
        raise OptionError(unknown(name, "a bot", known))
    return name
