"""A game's chance as outcomes with odds, for algorithms that walk the whole tree."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from conjury.engine import Event, State

# Takes the probability of each possible outcome, by its number, and says which one comes about.
ChooseOutcome = Callable[[dict[int, float]], int]


class ExplicitChance(ABC):
    """Plays a game by its own rules, but leaves every random event to `choose`.

    The same choices must give the same result. `choose` may raise, and then nothing has changed.
    """

    outcomes: list[str]  # their names, by number

    @abstractmethod
    def start(self, choose: ChooseOutcome) -> tuple[State, list[Event]]:
        """A dealt game, and the events of the deal."""

    @abstractmethod
    def after(self, state: Any, move: int, choose: ChooseOutcome) -> tuple[State, list[Event]]:
        """A new state in which the move has been made, and its events. Raises `IllegalMove`."""


@dataclass(frozen=True)
class TinyForm:
    """`defaults` replace those of the game's options. `chance` is given the game that was built."""

    defaults: Mapping[str, object]
    chance: Callable[[Any], ExplicitChance]
