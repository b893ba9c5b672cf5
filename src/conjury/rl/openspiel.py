"""Any game as OpenSpiel's. Importing this registers each installed one as `conjury_NAME`.

A game that has a tiny form is also registered as `conjury_tiny_NAME`.
"""

# ruff: noqa: E402 - people import this module by name, so it checks for its libraries first

from conjury.engine.extras import require

require("rl", "conjury.rl.openspiel", "pyspiel", "numpy", smaller="openspiel")

import warnings
from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from typing import Any, ClassVar

import pyspiel  # type: ignore[import-not-found]

from conjury.engine import Game
from conjury.engine.box import Box
from conjury.engine.catalog import find_box, game_names
from conjury.engine.checks import whole_number
from conjury.engine.errors import ConjuryError
from conjury.engine.options import Number
from conjury.engine.wording import listed
from conjury.rl.chance_tree import ChanceTree
from conjury.rl.encoding import Encoder
from conjury.rl.information_tensor import MOST_RECALL, RECALL, InformationTensor
from conjury.rl.openspiel_errors import SpielOptionError, as_spiel_error
from conjury.rl.openspiel_parameters import Scalar, default_of, game_of, parameters_of
from conjury.rl.openspiel_states import (
    BYTE_OUTCOMES,
    CHANCE,
    SEED_BYTES,
    SeededState,
    SpielState,
    TinyState,
)

_ONE_PLAYER = pyspiel.PrivateInfoType.SINGLE_PLAYER
# OpenSpiel wants a bound, and edited cards can stretch a game at will.
_NOMINAL_LENGTH = 1_000_000
_RECALL = Number(name="recall", label="Moves recalled", default=RECALL, low=0, high=MOST_RECALL)


class SpielGame(pyspiel.Game):  # type: ignore[misc]
    """OpenSpiel calls a game's own subclass with parameters. `rules` is Conjury's game."""

    name: ClassVar[str]
    is_tiny: ClassVar[bool] = False

    def __init__(self, parameters: Mapping[str, Scalar] | None = None) -> None:
        box, given = box_for(self.name, self.is_tiny), dict(parameters or {})
        try:
            self.recall = _RECALL.check(given.pop(_RECALL.name, RECALL))
            self.rules = rules = game_of(box, given)
            self._outcomes = self._set_up_chance(box)
        except ConjuryError as error:
            raise as_spiel_error(error) from None
        self.encoder = Encoder(rules)
        info = pyspiel.GameInfo(
            num_distinct_actions=rules.move_count,
            max_chance_outcomes=len(self._outcomes),
            num_players=rules.players,
            min_utility=0.0,
            max_utility=1.0,
            utility_sum=1.0,
            max_game_length=_NOMINAL_LENGTH,
        )
        kind = _game_type(self.name, self.is_tiny)
        super().__init__(kind, info, _parameters(box, rules, self.recall))

    def _set_up_chance(self, box: Box) -> list[str]:
        """Returns the outcomes' names."""
        return [f"seed byte {byte}" for byte, _ in BYTE_OUTCOMES]

    def new_initial_state(self) -> SpielState:
        """It deals nothing, since OpenSpiel calls it for every clone."""
        return SeededState(self)

    def dealt(self, seed: int) -> SpielState:
        """The state after the chance nodes that deal `rules.start(seed)`."""
        state = self.new_initial_state()
        for byte in whole_number(seed, "The seed", 0, 256**SEED_BYTES - 1).to_bytes(SEED_BYTES):
            state.apply_action(byte)
        return state

    def max_chance_nodes_in_history(self) -> int:
        return SEED_BYTES

    def action_to_string(self, player: int, action: int) -> str:
        try:
            if player != CHANCE:
                return self.rules.move_name(action)
            last = len(self._outcomes) - 1
            return self._outcomes[whole_number(action, "A chance outcome", 0, last)]
        except ConjuryError as error:
            raise as_spiel_error(error) from None

    def make_py_observer(self, kind: Any = None, parameters: Any = None) -> "SpielObserver | None":
        """`None` for a kind that we lack, as OpenSpiel's own games answer."""
        if isinstance(kind, dict):  # OpenSpiel passes the parameters alone for its default kind
            kind, parameters = None, kind
        if parameters:
            raise SpielOptionError("Conjury's observers take no parameters.")
        kind = kind or pyspiel.IIGObservationType(perfect_recall=False)
        if kind.public_info:
            is_known = kind.private_info != pyspiel.PrivateInfoType.ALL_PLAYERS
        else:
            is_known = kind.private_info == _ONE_PLAYER and not kind.perfect_recall
        return SpielObserver(self, kind) if is_known else None

    def make_observer(self, *kind_and_parameters: Any) -> Any:
        """OpenSpiel's own would fail on the `None` of `make_py_observer`."""
        is_known = self.make_py_observer(*kind_and_parameters) is not None
        return super().make_observer(*kind_and_parameters) if is_known else None

    def __reduce__(self) -> tuple[Any, ...]:
        return wrap, (self.rules, self.is_tiny, self.recall)


class TinySpielGame(SpielGame):
    """A game's tiny form, in which each random event is a chance node."""

    is_tiny = True

    def _set_up_chance(self, box: Box) -> list[str]:
        assert box.tiny is not None
        self.tree = ChanceTree(box.tiny.chance(self.rules))
        return self.tree.outcomes

    def new_initial_state(self) -> SpielState:
        return TinyState(self)

    def dealt(self, seed: int) -> SpielState:
        raise SpielOptionError("A tiny game has no seed. Choose among its chance_outcomes().")

    def max_chance_nodes_in_history(self) -> int:
        return _NOMINAL_LENGTH


class SpielObserver:
    """A seat's or a spectator's strings. Only all that one seat knows has a tensor too."""

    def __init__(self, game: SpielGame, kind: Any) -> None:
        self._recalls = bool(kind.perfect_recall)
        self._public = kind.private_info == pyspiel.PrivateInfoType.NONE
        self._private = not kind.public_info
        numbers = InformationTensor(game.encoder, game.recall if self._recalls else 0)
        self._numbers = None if self._public or self._private else numbers
        self.tensor = None if self._numbers is None else numbers.array
        self.dict = {} if self._numbers is None else numbers.parts

    def set_from(self, state: SpielState, player: int) -> None:
        if self._numbers is not None:
            self._numbers.write(state.logged, player)

    def string_from(self, state: SpielState, player: int) -> str:
        seat = None if self._public else player
        if state.logged is None:
            return "" if self._private else "dealing"
        if self._private:
            return state.logged.private_text(player)
        return state.logged.information(seat) if self._recalls else state.logged.view_text(seat)


def wrap(game: Game, tiny: bool = False, recall: object = None) -> SpielGame:
    moves = RECALL if recall is None else _RECALL.check(recall)
    return _registered(game.name, tiny)(_parameters(box_for(game.name, tiny), game, moves))


def box_for(name: str, tiny: bool) -> Box:
    """The game's box or, if `tiny`, one like it with the defaults of its tiny form."""
    box = find_box(name)
    if not tiny:
        return box
    if box.tiny is None:
        others = listed(other for other in game_names() if find_box(other).tiny)
        raise SpielOptionError(f"{box.title} has no tiny form. Games that have one: {others}.")
    defaults = box.tiny.defaults
    options = [replace(each, default=defaults.get(each.name, each.default)) for each in box.options]
    return replace(box, options=tuple(options))


def _parameters(box: Box, game: Game, recall: int) -> dict[str, Scalar]:
    return parameters_of(box, game) | ({} if recall == RECALL else {_RECALL.name: recall})


@cache
def _game_type(name: str, tiny: bool) -> Any:
    box = box_for(name, tiny)
    return pyspiel.GameType(
        short_name=f"conjury_{'tiny_' * tiny}{name.replace('-', '_')}",
        long_name=f"Conjury: {'tiny ' * tiny}{box.title}",
        dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
        chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
        information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
        utility=pyspiel.GameType.Utility.CONSTANT_SUM,
        reward_model=pyspiel.GameType.RewardModel.TERMINAL,
        max_num_players=box.players.high,
        min_num_players=box.players.low,
        provides_information_state_string=True,
        provides_information_state_tensor=True,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification={each.name: default_of(each) for each in (*box.options, _RECALL)},
    )


@cache
def _registered(name: str, tiny: bool) -> type[SpielGame]:
    base = TinySpielGame if tiny else SpielGame
    kind = type(base.__name__, (base,), {"name": name})
    pyspiel.register_game(_game_type(name, tiny), kind)
    return kind


def _register_all() -> None:
    """A broken game from another package must not take the rest with it."""
    for name in game_names():
        try:
            _registered(name, False)
            if find_box(name).tiny:
                _registered(name, True)
        except Exception as error:
            warnings.warn(f"The game {name} cannot be loaded: {error!r}", stacklevel=1)


_register_all()
