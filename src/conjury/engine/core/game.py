"""A game with its options and cards fixed."""

from __future__ import annotations

from abc import abstractmethod
from operator import index
from typing import Any, SupportsIndex

from mypy_extensions import mypyc_attr

from conjury.engine.arrange import Arrangement
from conjury.engine.core.events import Json, Listener
from conjury.engine.core.rng import Rng, seeded
from conjury.engine.core.state import State
from conjury.engine.core.strategy import Strategy
from conjury.engine.errors import MalformedMove
from conjury.engine.pickling import reduced
from conjury.engine.wording import closest, quoted


@mypyc_attr(serializable=True, allow_interpreted_subclasses=True)
class Game:
    """The rules, options and cards that all its states share. It never changes.

    `options` and `card_rows` are plain JSON, and are enough to load the same game again.
    `rules_version` goes up with each fix that can change how a recorded game plays out.
    """

    def __init__(
        self,
        name: str,
        rules_version: int,
        options: Json,
        card_rows: list[dict[str, str]],
        move_names: list[str],
    ) -> None:
        self.name = name
        self.rules_version = rules_version
        self.options = options
        self.card_rows = card_rows
        self.players: int = options["players"]
        self.move_count = len(move_names)
        self._names = move_names
        self._numbers = {text: move for move, text in enumerate(move_names)}

    @abstractmethod
    def deal(self, rng: Rng, arrange: Arrangement | None) -> State:
        """A new state with its first step pushed. That step tells of the deal."""
        raise NotImplementedError

    def strategy(self) -> Strategy:
        """What bots should know about this game."""
        return Strategy()

    def explain_malformed(self, text: str) -> str:
        """What to say of text that names no move."""
        match = closest(text, self._names)
        hint = f' Did you mean "{match}"?' if match else ""
        return f"{quoted(text)} is not a move of this game.{hint}"

    def start(
        self, seed: SupportsIndex, arrange: object = None, listener: Listener | None = None
    ) -> State:
        """Deal a game. `arrange` is a dict that fixes part of the deal; the seed does the rest."""
        state = self.deal(seeded(seed), None if arrange is None else Arrangement(arrange))
        state.listener = listener
        state.proceed()
        state.listener = None
        return state

    def move_name(self, move: SupportsIndex) -> str:
        return self._names[self.check_move(move)]

    def parse_move(self, text: object) -> int:
        """The move with this name. Letter case and extra spaces do not matter."""
        if not isinstance(text, str):
            raise MalformedMove(f"A move's name is text, not {quoted(text)}.")
        move = self._numbers.get(text)
        if move is None:
            tidy = " ".join(text.lower().split())
            move = self._numbers.get(tidy)
            if move is None:
                raise MalformedMove(self.explain_malformed(tidy))
        return move

    def check_move(self, move: SupportsIndex) -> int:
        """`move` as an int in this game's move space."""
        number = -1
        if isinstance(move, int):
            if not isinstance(move, bool):
                number = move
        else:
            number = _as_index(move)
        if not 0 <= number < self.move_count:
            raise MalformedMove(
                f"A move is a whole number from 0 to {self.move_count - 1}, not {quoted(move)}."
            )
        return number

    def __reduce__(self) -> tuple[Any, ...]:
        return reduced(self)

    def __repr__(self) -> str:
        options = "".join(f", {key}={value!r}" for key, value in self.options.items())
        return f"conjury.load({self.name!r}{options})"


def _as_index(move: SupportsIndex) -> int:
    """-1 for what is no integer, such as an array, whose `__index__` exists only to refuse."""
    try:
        return index(move)
    except TypeError:
        return -1
