"""What a package hands Conjury to add a game."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from importlib import import_module
from types import ModuleType

from conjury.engine import Game, Json, Rng
from conjury.engine.errors import OptionError
from conjury.engine.wording import unknown
from conjury.engine.options import Number, Option
from conjury.engine.presenter import Presenter


@dataclass(frozen=True)
class Preset:
    """A named set of options. `options` gets the number of players, and a generator to draw on."""

    label: str
    help: str
    options: Callable[[int, Rng], Json]


@dataclass(frozen=True, kw_only=True)
class Box:
    """The object behind a `conjury.games` entry point.

    `build` gets every option, checked, with the defaults filled in. `package` is where the game
    keeps its `rules.md`, its `table/` folder and its other parts; Conjury does without whichever
    is missing.
    """

    name: str
    title: str
    tagline: str
    credits: str = ""
    package: str = ""
    options: tuple[Option, ...]
    presets: tuple[Preset, ...] = ()
    build: Callable[[Json], Game]
    presenter: Callable[[Game], Presenter] = Presenter

    @property
    def players(self) -> Number:
        option = self.option("players")
        assert isinstance(option, Number)
        return option

    def option(self, name: object) -> Option:
        for option in self.options:
            if option.name == name:
                return option
        names = [option.name for option in self.options]
        raise OptionError(unknown(name, f"an option of {self.title}", names))

    def part(self, name: str) -> ModuleType | None:
        """An optional module of the game's package, imported only by the tool that needs it."""
        if not self.package:
            return None
        path = f"{self.package}.{name}"
        try:
            return import_module(path)
        except ModuleNotFoundError as error:
            if not f"{path}.".startswith(f"{error.name}."):
                raise
            return None

    def open(self, given: Mapping[str, object]) -> Game:
        """The game with these options. One given as `None` keeps its default."""
        values = {option.name: option.default for option in self.options}
        for name, value in given.items():
            option = self.option(name)
            if value is not None:
                values[name] = option.check(value)
        return self.build(values)
