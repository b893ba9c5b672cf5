"""The options that a game takes, described once for the library, the terminal and the table."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from typing import ClassVar

from conjury.engine import Json, Rng
from conjury.engine.checks import whole_number
from conjury.engine.errors import OptionError
from conjury.engine.wording import quoted, unknown


@dataclass(frozen=True, kw_only=True)
class Option(ABC):
    """A default of `None` leaves the value to the game, which may go by the other options."""

    widget: ClassVar[str]

    name: str
    label: str
    help: str = ""
    default: object = None

    @abstractmethod
    def check(self, value: object) -> object:
        """The value in its plain form, or `OptionError`."""

    def parse(self, text: str) -> object:
        """The value that a command line or a form means by `text`, still to be checked."""
        return text

    def describe(self, value: object) -> str:
        """A checked value in words."""
        return str(value)


@dataclass(frozen=True, kw_only=True)
class Number(Option):
    widget = "number"

    low: int
    high: int

    def check(self, value: object) -> int:
        return whole_number(value, f"The option {self.name}", self.low, self.high)

    def parse(self, text: str) -> object:
        try:
            return int(text)
        except ValueError:
            return text


@dataclass(frozen=True, kw_only=True)
class Switch(Option):
    widget = "switch"

    def check(self, value: object) -> bool:
        if not isinstance(value, bool):
            raise OptionError(f"The option {self.name} must be true or false, not {quoted(value)}.")
        return value

    def parse(self, text: str) -> object:
        word = text.strip().lower()
        if word in ("true", "yes", "on", "1"):
            return True
        return False if word in ("false", "no", "off", "0") else text

    def describe(self, value: object) -> str:
        return "yes" if value else "no"


@dataclass(frozen=True)
class Choice:
    """One entry of `Choices` or `Edition`. `emblem` is trusted SVG from the game's own folder.

    `group` names the box that it comes in, where there are too many choices for one list.
    """

    label: str
    help: str = ""
    emblem: str = ""
    group: str = ""


@dataclass(frozen=True, kw_only=True)
class Choices(Option):
    """Several values out of a fixed set. The game judges the mix.

    `draw(options, rng, groups)` gives a legal mix. It keeps as much as it can of the one in
    `options`, from the front, and takes the rest from those groups. If they have too little, it
    raises `OptionError`. `added_by(cards)` gives the further choices that a card file defines.
    """

    widget = "choices"

    choices: Mapping[str, Choice]
    draw: Callable[[Json, Rng, Collection[str]], list[str]] | None = None
    added_by: Callable[[object], Mapping[str, Choice]] | None = None

    @property
    def groups(self) -> dict[str, dict[str, Choice]]:
        """The choices by `group`, in the order in which the groups first come."""
        groups: dict[str, dict[str, Choice]] = {}
        for key, choice in self.choices.items():
            if choice.group:
                groups.setdefault(choice.group, {})[key] = choice
        return groups

    def check(self, value: object) -> list[str]:
        if isinstance(value, str):
            value = self.parse(value)
        if isinstance(value, set | frozenset):
            value = sorted(value, key=str)
        if not isinstance(value, list | tuple):
            raise OptionError(f"The option {self.name} must be a list, not {quoted(value)}.")
        spelling = {key.lower(): key for key in self.choices}
        chosen: list[str] = []
        for item in value:
            key = spelling.get(item.lower()) if isinstance(item, str) else None
            if key is None and isinstance(item, str) and self.added_by:
                key = item.lower()  # the game judges it, once it has read its card file
            if key is None:
                raise OptionError(unknown(item, f"one of the {self.name}", self.choices))
            if key in chosen:
                raise OptionError(f"The option {self.name} names {quoted(key)} twice.")
            chosen.append(key)
        return chosen

    def parse(self, text: str) -> list[str]:
        return [part.strip() for part in text.split(",") if part.strip()]

    def describe(self, value: object) -> str:
        return ", ".join(
            self.choices[key].label if key in self.choices else key.replace("-", " ").title()
            for key in self.check(value)
        )


@dataclass(frozen=True, kw_only=True)
class Edition(Option):
    """One of the card sets that ship with a game. People are given the first of `choices`.

    There is no default, so a program that names none gets whichever set it always got. Each
    choice's `help` says where its faces come from.
    """

    widget = "edition"

    name: str = "edition"
    label: str = "Edition"
    choices: Mapping[str, Choice]

    @property
    def best(self) -> str:
        return next(iter(self.choices))

    def check(self, value: object) -> str:
        key = value.strip().lower() if isinstance(value, str) else None
        if key is None or key not in self.choices:
            raise OptionError(unknown(value, "an edition", self.choices))
        return key

    def describe(self, value: object) -> str:
        return self.choices[self.check(value)].label


@dataclass(frozen=True, kw_only=True)
class CardSet(Option):
    """A card file's path, its content, or its rows. The game reads it through `cardfiles`."""

    widget = "cards"

    name: str = "cards"
    label: str = "Card file"
    help: str = "Play with your own cards, from an xlsx, ods or CSV file."

    def check(self, value: object) -> object:
        return value
