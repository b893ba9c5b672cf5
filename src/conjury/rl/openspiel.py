"""Any game as OpenSpiel's. Importing this registers each installed one as `conjury_NAME`."""

# ruff: noqa: E402 - people import this module by name, so it checks for its libraries first

from conjury.engine.extras import require

require("rl", "conjury.rl.openspiel", "pyspiel", "numpy", smaller="openspiel")

import warnings
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, ClassVar, NoReturn

import numpy as np
import pyspiel  # type: ignore[import-not-found]

from conjury.engine import Game, State
from conjury.engine.catalog import find_box, game_names
from conjury.engine.checks import whole_number
from conjury.engine.errors import ConjuryError
from conjury.rl.encoding import Encoder, Observation
from conjury.rl.episodes import text_for
from conjury.rl.information_state import LoggedGame, begin
from conjury.rl.openspiel_errors import SpielIllegalMove, SpielOptionError, as_spiel_error
from conjury.rl.openspiel_parameters import Scalar, default_of, game_of, parameters_of

# OpenSpiel cannot save a game that samples its own chance, so chance nodes spell out the seed.
SEED_BYTES = 8
_BYTE_OUTCOMES = [(byte, 1 / 256) for byte in range(256)]
_ONE_PLAYER = pyspiel.PrivateInfoType.SINGLE_PLAYER
_CHANCE, _TERMINAL = int(pyspiel.PlayerId.CHANCE), int(pyspiel.PlayerId.TERMINAL)
# OpenSpiel wants a bound, and edited cards can stretch a game at will.
_NOMINAL_LENGTH = 1_000_000


def _no_tensor(*_: object, **__: object) -> NoReturn:
    """OpenSpiel would hand out an empty tensor, on which a network trains without complaint."""
    raise SpielOptionError(
        "Conjury's games have no information-state tensor. Use observation_tensor, or "
        "information_state_string."
    )


class SpielGame(pyspiel.Game):  # type: ignore[misc]
    """OpenSpiel calls a game's own subclass with parameters. `rules` is Conjury's game."""

    name: ClassVar[str]
    information_state_tensor_shape = information_state_tensor_size = _no_tensor

    def __init__(self, parameters: Mapping[str, Scalar] | None = None) -> None:
        box = find_box(self.name)
        try:
            self.rules = rules = game_of(box, parameters or {})
        except ConjuryError as error:
            raise as_spiel_error(error) from None
        self.encoder = Encoder(rules)
        info = pyspiel.GameInfo(
            num_distinct_actions=rules.move_count,
            max_chance_outcomes=len(_BYTE_OUTCOMES),
            num_players=rules.players,
            min_utility=0.0,
            max_utility=1.0,
            utility_sum=1.0,
            max_game_length=_NOMINAL_LENGTH,
        )
        super().__init__(_game_type(self.name), info, parameters_of(box, rules))

    def new_initial_state(self) -> "SpielState":
        """It deals nothing, since OpenSpiel calls it for every clone."""
        return SpielState(self)

    def dealt(self, seed: int) -> "SpielState":
        """The state after the chance nodes that deal `rules.start(seed)`."""
        state = self.new_initial_state()
        for byte in whole_number(seed, "The seed", 0, 256**SEED_BYTES - 1).to_bytes(SEED_BYTES):
            state.apply_action(byte)
        return state

    def max_chance_nodes_in_history(self) -> int:
        return SEED_BYTES

    def action_to_string(self, player: int, action: int) -> str:
        try:
            return f"seed byte {action}" if player == _CHANCE else self.rules.move_name(action)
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
        return SpielObserver(self.encoder, kind) if is_known else None

    def make_observer(self, *kind_and_parameters: Any) -> Any:
        """OpenSpiel's own would fail on the `None` of `make_py_observer`."""
        is_known = self.make_py_observer(*kind_and_parameters) is not None
        return super().make_observer(*kind_and_parameters) if is_known else None

    def __reduce__(self) -> tuple[Any, ...]:
        return wrap, (self.rules,)


class SpielState(pyspiel.State):  # type: ignore[misc]
    """OpenSpiel clones and saves a state by its attributes, so these are few."""

    information_state_tensor = _no_tensor

    def __init__(self, game: SpielGame) -> None:
        super().__init__(game)
        self.seed_bytes = b""
        self.logged: LoggedGame | None = None

    @property
    def position(self) -> State:
        """Conjury's state, secrets and all. `position.seen_by(seat)` is what its bots take."""
        if self.logged is None:
            raise SpielIllegalMove("Nothing is dealt until the opening chance nodes are played.")
        return self.logged.state

    def current_player(self) -> int:
        if self.logged is None:
            return _CHANCE
        seat = self.logged.state.to_move()
        return _TERMINAL if seat is None else seat

    def is_terminal(self) -> bool:
        return self.logged is not None and self.logged.state.is_over()

    def is_chance_node(self) -> bool:
        return self.logged is None

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return _BYTE_OUTCOMES.copy() if self.logged is None else []

    def returns(self) -> list[float]:
        return (
            [0.0] * int(self.num_players()) if self.logged is None else self.logged.state.returns()
        )

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> "SpielState":
        """A world with the player's information state. No history leads to it, so it has none."""
        if not 0 <= player < self.num_players():
            raise SpielOptionError(f"There is no player {player} to resample for.")
        world: SpielState = self.get_game().new_initial_state()
        if self.logged is None:
            for _ in self.seed_bytes:
                world.apply_action(int(sampler() * 256))
        else:
            seed = int(sampler() * 2**32) << 32 | int(sampler() * 2**32)
            world.logged = self.logged.resampled(player, seed)
        return world

    def _legal_actions(self, player: int) -> list[int]:
        return self.position.legal_moves()

    def _apply_action(self, action: int) -> None:
        if self.logged is not None:
            try:
                self.logged.apply(action)
            except ConjuryError as error:
                raise as_spiel_error(error) from None
            return
        if not 0 <= action < len(_BYTE_OUTCOMES):
            raise SpielOptionError(f"A chance outcome is from 0 to 255, not {action}.")
        self.seed_bytes += bytes([action])
        if len(self.seed_bytes) == SEED_BYTES:
            self.logged = begin(self.get_game().rules, int.from_bytes(self.seed_bytes))

    def _action_to_string(self, player: int, action: int) -> str:
        return str(self.get_game().action_to_string(player, action))

    def __str__(self) -> str:
        if self.logged is None:
            return f"Dealing: {len(self.seed_bytes)} of the seed's {SEED_BYTES} bytes are drawn."
        return text_for(self.logged.state, None)


class SpielObserver:
    """A seat's or a spectator's strings. Only a seat's observation of the present has a tensor."""

    def __init__(self, encoder: Encoder, kind: Any) -> None:
        self._encoder = encoder
        self._recalls = bool(kind.perfect_recall)
        self._public = kind.private_info == pyspiel.PrivateInfoType.NONE
        self._private = not kind.public_info
        self.tensor: Observation | None = None
        self.dict: dict[str, Observation] = {}
        if not (self._recalls or self._public or self._private):
            self.tensor = np.zeros(encoder.size, np.float32)
            self.dict = {
                name: np.atleast_1d(part) for name, part in encoder.split(self.tensor).items()
            }

    def set_from(self, state: SpielState, player: int) -> None:
        if self.tensor is not None:
            logged = state.logged
            self.tensor[:] = 0 if logged is None else self._encoder.observe(logged.state, player)

    def string_from(self, state: SpielState, player: int) -> str:
        seat = None if self._public else player
        if state.logged is None:
            return "" if self._private else "dealing"
        if self._private:
            return state.logged.private_text(player)
        return state.logged.information(seat) if self._recalls else state.logged.view_text(seat)


def wrap(game: Game) -> SpielGame:
    return _registered(game.name)(parameters_of(find_box(game.name), game))


@cache
def _game_type(name: str) -> Any:
    box = find_box(name)
    return pyspiel.GameType(
        short_name=f"conjury_{name.replace('-', '_')}",
        long_name=f"Conjury: {box.title}",
        dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
        chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
        information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
        utility=pyspiel.GameType.Utility.CONSTANT_SUM,
        reward_model=pyspiel.GameType.RewardModel.TERMINAL,
        max_num_players=box.players.high,
        min_num_players=box.players.low,
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification={option.name: default_of(option) for option in box.options},
    )


@cache
def _registered(name: str) -> type[SpielGame]:
    kind = type(SpielGame.__name__, (SpielGame,), {"name": name})
    pyspiel.register_game(_game_type(name), kind)
    return kind


def _register_all() -> None:
    """A broken game from another package must not take the rest with it."""
    for name in game_names():
        try:
            _registered(name)
        except Exception as error:
            warnings.warn(f"The game {name} cannot be loaded: {error!r}", stacklevel=1)


_register_all()
