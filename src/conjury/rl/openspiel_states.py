"""OpenSpiel's states. It clones and saves one by its attributes, so these are few."""

from collections.abc import Callable
from typing import Any

import pyspiel  # type: ignore[import-not-found]

from conjury.engine import State
from conjury.engine.errors import ConjuryError
from conjury.rl.chance_tree import ChanceTreeNode
from conjury.rl.episodes import text_for
from conjury.rl.information_state import LoggedGame, begin
from conjury.rl.openspiel_errors import SpielIllegalMove, SpielOptionError, as_spiel_error

# OpenSpiel cannot save a game that samples its own chance, so chance nodes spell out the seed.
SEED_BYTES = 8
BYTE_OUTCOMES = [(byte, 1 / 256) for byte in range(256)]
CHANCE, _TERMINAL = int(pyspiel.PlayerId.CHANCE), int(pyspiel.PlayerId.TERMINAL)


class SpielState(pyspiel.State):  # type: ignore[misc]
    """What the two kinds share. `logged` is `None` until the game has been dealt."""

    logged: LoggedGame | None

    @property
    def position(self) -> State:
        """Conjury's state, secrets and all. `position.seen_by(seat)` is what its bots take."""
        return self._dealt().state

    def current_player(self) -> int:
        if self.is_chance_node():
            return CHANCE
        seat = self._dealt().state.to_move()
        return _TERMINAL if seat is None else seat

    def is_terminal(self) -> bool:
        logged = self.logged
        return logged is not None and logged.state.is_over()

    def returns(self) -> list[float]:
        logged = self.logged
        return [0.0] * int(self.num_players()) if logged is None else logged.state.returns()

    def _dealt(self) -> LoggedGame:
        if (logged := self.logged) is None:
            raise SpielIllegalMove("Nothing is dealt until the opening chance nodes are played.")
        return logged

    def _resampled(self, player: int, sampler: Callable[[], float]) -> LoggedGame:
        seed = int(sampler() * 2**32) << 32 | int(sampler() * 2**32)
        return self._dealt().resampled(player, seed)

    def _new_world_for(self, player: int) -> Any:
        if not 0 <= player < self.num_players():
            raise SpielOptionError(f"There is no player {player} to resample for.")
        return self.get_game().new_initial_state()

    def _legal_actions(self, player: int) -> list[int]:
        return self._dealt().state.legal_moves()

    def _action_to_string(self, player: int, action: int) -> str:
        return str(self.get_game().action_to_string(player, action))


class SeededState(SpielState):
    """Its only chance nodes come first, and choose the seed."""

    def __init__(self, game: Any) -> None:
        super().__init__(game)
        self.seed_bytes = b""
        self.logged = None

    def is_chance_node(self) -> bool:
        return self.logged is None

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return BYTE_OUTCOMES.copy() if self.logged is None else []

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> "SeededState":
        """A world with the player's information state. No history leads to it, so it has none."""
        world: SeededState = self._new_world_for(player)
        if self.logged is None:
            for _ in self.seed_bytes:
                world.apply_action(int(sampler() * 256))
        else:
            world.logged = self._resampled(player, sampler)
        return world

    def _apply_action(self, action: int) -> None:
        if self.logged is not None:
            try:
                self.logged.apply(action)
            except ConjuryError as error:
                raise as_spiel_error(error) from None
            return
        if not 0 <= action < len(BYTE_OUTCOMES):
            raise SpielOptionError(f"A chance outcome is from 0 to 255, not {action}.")
        self.seed_bytes += bytes([action])
        if len(self.seed_bytes) == SEED_BYTES:
            self.logged = begin(self.get_game().rules, int.from_bytes(self.seed_bytes))

    def __str__(self) -> str:
        if self.logged is None:
            return f"Dealing: {len(self.seed_bytes)} of the seed's {SEED_BYTES} bytes are drawn."
        return text_for(self.logged.state, None)


class TinyState(SpielState):
    """Each random event is a chance node, at which the state still shows the last position."""

    def __init__(self, game: Any) -> None:
        super().__init__(game)
        self.node: ChanceTreeNode = game.tree.root

    @property
    def logged(self) -> LoggedGame | None:  # type: ignore[override]
        return self.node.logged

    @property
    def position(self) -> State:
        """A copy, since all the states at a node share the original."""
        return self._dealt().state.clone()

    def is_chance_node(self) -> bool:
        return bool(self.node.odds)

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return list(self.node.odds.items())

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> "TinyState":
        """A world with the player's information state. No history leads to it, so it has none."""
        world: TinyState = self._new_world_for(player)
        if self.is_chance_node():
            raise SpielOptionError("A tiny game cannot be resampled at a chance node.")
        world.node = ChanceTreeNode(self._resampled(player, sampler), self.node.depth)
        return world

    def _apply_action(self, action: int) -> None:
        try:
            self.node = self.get_game().tree.child(self.node, action)
        except ConjuryError as error:
            raise as_spiel_error(error) from None

    def __str__(self) -> str:
        return "Dealing." if self.logged is None else text_for(self.logged.state, None)
