"""What a package hands Conjury to add a game."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING, Any

from conjury.engine import Game, Json, Rng
from conjury.engine.coaching import Coaching
from conjury.engine.errors import OptionError
from conjury.engine.options import Edition, Number, Option
from conjury.engine.presenter import Presenter
from conjury.engine.wording import unknown

if TYPE_CHECKING:
    from conjury.cardfiles import CardFormat
    from conjury.cardfiles.design import Design
    from conjury.engine.chance import TinyForm
    from conjury.engine.core.assessor import Assessor
    from conjury.engine.core.observation import Observer
    from conjury.engine.survey import Survey


@dataclass(frozen=True)
class Preset:
    """A named set of options. `options` gets the number of players, and a generator to draw on.

    `draws` names a `Choices` option that the set-up page draws from the boxes that a person owns.
    """

    label: str
    help: str
    options: Callable[[int, Rng], Json]
    draws: str = ""


@dataclass(frozen=True, kw_only=True)
class Box:
    """The object behind a `conjury.games` entry point.

    `build` gets every option, checked, with the defaults filled in. `package` is where the game
    keeps its `rules.md`, `lessons.toml`, `table/` and `models/`. Conjury does without whichever of
    those is missing, and without any of the parts from `presenter` on. `observer`, `survey` and
    `assessor` are given the game that `build` made. `past_rules` has a `build` for each earlier
    `rules_version` under which stored games can still be played.
    """

    name: str
    title: str
    tagline: str
    credits: str = ""
    package: str = ""
    options: tuple[Option, ...]
    presets: tuple[Preset, ...] = ()
    build: Callable[[Json], Game]
    past_rules: Mapping[int, Callable[[Json], Game]] = field(default_factory=dict)
    presenter: Callable[[Game], Presenter] = Presenter
    coaching: Coaching = field(default_factory=Coaching)  # for hints and reviews
    observer: Callable[[Any], Observer] | None = None  # for the learning environments
    tiny: TinyForm | None = None  # for solvers that walk the whole tree
    survey: Callable[[Any], Survey] | None = None  # for balance reports
    card_format: CardFormat | None = None  # for card files
    card_design: Callable[[Any], Design] | None = None  # a face for each card that those give
    # All that is printed, from each card with its design and the options that were given.
    components: Callable[[Sequence[tuple[Any, Design]], Json], Sequence[Design]] | None = None
    assessor: Callable[[Any], Assessor] | None = None  # for `master`, in place of the observations
    variety: Callable[[int, Rng], Json] | None = None  # draws options for `conjury train --varied`

    @property
    def players(self) -> Number:
        option = self.option("players")
        assert isinstance(option, Number)
        return option

    @property
    def edition(self) -> Edition | None:
        return next((option for option in self.options if isinstance(option, Edition)), None)

    def for_people(self, given: Mapping[str, object]) -> Json:
        """These options, with the best edition unless they name another."""
        best = {self.edition.name: self.edition.best} if self.edition else {}
        return best | {name: value for name, value in given.items() if value is not None}

    def shipped_cards(self, edition: object = None) -> list[dict[str, str]]:
        """The rows of an edition's card file. `None` gives what a program gets by default."""
        return self.open({} if edition is None else {Edition.name: edition}).card_rows

    def option(self, name: object) -> Option:
        for option in self.options:
            if option.name == name:
                return option
        names = [option.name for option in self.options]
        raise OptionError(unknown(name, f"an option of {self.title}", names))

    def part(self, name: str) -> ModuleType | None:
        """A module of the game's package, if it has one of that name."""
        if not self.package:
            return None
        path = f"{self.package}.{name}"
        try:
            return import_module(path)
        except ModuleNotFoundError as error:
            if not f"{path}.".startswith(f"{error.name}."):
                raise
            return None

    def open(self, given: Mapping[str, object], rules_version: int | None = None) -> Game:
        """The game with these options. One given as `None` keeps its default.

        It has today's rules, unless `rules_version` is one of `past_rules`.
        """
        values = {option.name: option.default for option in self.options}
        for name, value in given.items():
            option = self.option(name)
            if value is not None:
                values[name] = option.check(value)
        if rules_version is not None and rules_version in self.past_rules:
            return self.past_rules[rules_version](values)
        return self.build(values)
