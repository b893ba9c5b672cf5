"""A whole table as a PettingZoo environment."""

from collections.abc import Iterator, Mapping
from typing import Any, SupportsIndex

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv  # type: ignore[import-untyped]

from conjury.engine import Game, IllegalMove
from conjury.rl.encoding import Encoder, Observation
from conjury.rl.episodes import RENDER_MODES, DealSequence, check_render_mode, render


class TableEnv(AECEnv):  # type: ignore[misc]
    """Agent `player_N` has seat N. Rewards are the shares of the win, and come at the end.

    `position` is the engine's state, secrets and all. It comes unwrapped, since PettingZoo's usual
    wrappers would take longer than the step: an illegal action raises `IllegalMove` by itself.
    """

    def __init__(self, game: Game, render_mode: str | None = None) -> None:
        super().__init__()
        self.metadata = {
            "name": f"conjury_{game.name.replace('-', '_')}_v{game.rules_version}",
            "render_modes": RENDER_MODES,
            "is_parallelizable": False,
        }
        self.game = game
        self.encoder = encoder = Encoder(game)
        self.render_mode = check_render_mode(render_mode)
        self.possible_agents = [f"player_{seat}" for seat in range(game.players)]
        self.action_spaces = {
            agent: spaces.Discrete[np.int64](game.move_count) for agent in self.possible_agents
        }
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(encoder.low, encoder.high),
                action_mask=spaces.Box(0, 1, (game.move_count,), np.int8),
            )
            for agent in self.possible_agents
        }
        low, high = np.tile(encoder.low, game.players), np.tile(encoder.high, game.players)
        self.state_space = spaces.Box(low, high)
        self._seats = {agent: seat for seat, agent in enumerate(self.possible_agents)}
        self._deals = DealSequence(game)
        self._begin(None, None)

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> "spaces.Discrete[np.int64]":
        return self.action_spaces[agent]

    def reset(
        self, seed: SupportsIndex | None = None, options: Mapping[str, object] | None = None
    ) -> None:
        """`options={"arrange": ...}` fixes part of the deal."""
        self._begin(seed, options)
        if self.render_mode == "human":
            self.render()

    def step(self, action: SupportsIndex | None) -> None:
        if self._over:
            self._retire(action)
            return
        position = self.position
        position.apply(action)  # type: ignore[arg-type]  # it refuses None in words
        if (seat := position.to_move()) is None:
            self._settle()
        else:
            self.agent_selection = self.possible_agents[seat]
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> dict[str, Any]:
        return self.encoder.unchecked(self.position, self._seats[agent])

    def agent_iter(self, max_iter: int = 2**63) -> Iterator[str]:
        """As PettingZoo's, which takes longer than a move."""
        for _ in range(max_iter):
            if not self.agents:
                return
            yield self.agent_selection

    def state(self) -> Observation:
        """Every seat's observation in a row, for a critic that is trained centrally."""
        seats = range(self.game.players)
        return np.concatenate([self.encoder.observe(self.position, seat) for seat in seats])

    def render(self) -> str | None:
        """The position as the seat to move sees it, and at the end as a spectator does."""
        return render(self.render_mode, self.position, self.position.to_move())

    def close(self) -> None:
        """There is nothing to release."""

    def _begin(self, seed: SupportsIndex | None, options: Mapping[str, object] | None) -> None:
        self.position = self._deals.next(seed, options)
        self.agents = self.possible_agents.copy()
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = self.rewards.copy()
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = self.terminations.copy()
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._over = False
        if (seat := self.position.to_move()) is None:
            self._settle()
        else:
            self.agent_selection = self.possible_agents[seat]

    def _retire(self, action: object) -> None:
        if not self.agents:
            raise IllegalMove("The game is over, so no move can be made. reset() deals another.")
        self._was_dead_step(action)

    def _settle(self) -> None:
        self._over = True
        self.agent_selection = self.agents[0]
        outcomes = zip(self.agents, self.position.returns(), self.position.scores(), strict=True)
        for agent, share, score in outcomes:
            self.rewards[agent] = self._cumulative_rewards[agent] = share
            self.terminations[agent] = True
            self.infos[agent] = {"score": score, "ending": self.position.ending}
