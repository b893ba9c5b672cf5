"""One seat against bots, as a Gymnasium environment. Importing it registers `Conjury-v0`."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from conjury.bots import Bot, bot
from conjury.engine import IllegalMove
from conjury.engine.catalog import load
from conjury.engine.checks import whole_number
from conjury.engine.errors import OptionError
from conjury.engine.wording import counted, quoted, unknown
from conjury.rl.encoding import Encoder, Observation
from conjury.rl.episodes import RENDER_MODES, DealSequence, check_render_mode, render

ENV_ID = "Conjury-v0"
FORFEIT = -1.0  # below any loss, so that giving up never pays
_ON_ILLEGAL = ("forfeit", "raise")
_MOST_DEALS = 1000

Info = dict[str, Any]


class SeatEnv(gymnasium.Env[Observation, SupportsIndex]):
    """The reward is the seat's share of the win, and comes at the end.

    `opponents` is one level or bot for all the other seats, or one for each, counting on from the
    learner's. `iterations` is the budget of the levels that search. `seat` is drawn anew for each
    game unless it is given. With `skip_forced`, the learner is asked only when it has a choice.
    An illegal action forfeits the game, or with `illegal="raise"` raises `IllegalMove`.
    """

    metadata: dict[str, Any] = {"render_modes": RENDER_MODES, "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        name: str,
        *,
        opponents: str | Bot | Sequence[str | Bot] = "medium",
        seat: int | None = None,
        iterations: int | None = None,
        skip_forced: bool = False,
        illegal: str = "forfeit",
        render_mode: str | None = None,
        **options: object,
    ) -> None:
        self.game = game = load(name, **options)
        if illegal not in _ON_ILLEGAL:
            raise OptionError(unknown(illegal, "a way to treat an illegal action", _ON_ILLEGAL))
        self._opponents = _line_up(opponents, game.players - 1, iterations)
        self._fixed_seat = (
            None if seat is None else whole_number(seat, "The seat", 0, game.players - 1)
        )
        self._iterations = iterations
        self._skip_forced = skip_forced
        self._raises = illegal == "raise"
        self._deals = DealSequence(game)
        self._playing = False
        self.render_mode = check_render_mode(render_mode)
        self.encoder = Encoder(game)
        self.observation_space = spaces.Box(self.encoder.low, self.encoder.high)
        self.action_space = spaces.Discrete(game.move_count)
        self.seat = self._fixed_seat or 0
        self.position = self._deals.next(None, None)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        """`options={"arrange": ...}` fixes part of the deal.

        Gymnasium has no episode without a step, so a game that ends before the learner is asked
        anything is dealt again.
        """
        seed = None if seed is None else whole_number(seed, "The seed", 0)
        super().reset(seed=seed)
        self._playing = False
        for attempt in range(_MOST_DEALS):
            self.position = self._deals.next(None if attempt else seed, options)
            self._take_seats()
            self._play_others()
            if not self.position.is_over():
                self._playing = True
                return self._show({})
        raise OptionError(f"In {_MOST_DEALS} deals of {self.game!r}, the seat never had a move.")

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, Info]:
        if not self._playing:
            raise IllegalMove("No game is in play, so no move can be made. reset() deals one.")
        move = self.game.check_move(action)
        try:
            self.position.apply(move)
        except IllegalMove as error:
            if self._raises:
                raise
            self._playing = False
            observation, info = self._show({"illegal": str(error)})
            return observation, FORFEIT, True, False, info
        self._play_others()
        position = self.position
        if not position.is_over():
            observation, info = self._show({})
            return observation, 0.0, False, False, info
        self._playing = False
        observation, info = self._show(
            {"score": position.scores()[self.seat], "ending": position.ending}
        )
        return observation, position.returns()[self.seat], True, False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """The legal actions, under the name by which MaskablePPO asks for them."""
        return self.encoder.mask(self.position, self.seat).view(np.bool_)

    def render(self) -> Any:
        """The position as the learner's seat sees it."""
        return render(self.render_mode, self.position, self.seat)

    def _take_seats(self) -> None:
        players, deals = self.game.players, self._deals
        self.seat = deals.rng.below(players) if self._fixed_seat is None else self._fixed_seat
        self._bots = {
            (self.seat + offset) % players: (
                bot(each, deals.draw(), iterations=self._iterations)
                if isinstance(each, str)
                else each
            )
            for offset, each in enumerate(self._opponents, 1)
        }

    def _play_others(self) -> None:
        position = self.position
        while (seat := position.to_move()) is not None:
            moves = position.current_moves()
            if seat != self.seat:
                position.apply(self._bots[seat].choose(position.seen_by(seat)))
            elif self._skip_forced and len(moves) == 1:
                position.apply(moves[0])
            else:
                return

    def _show(self, info: Info) -> tuple[Observation, Info]:
        if self.render_mode == "human":
            self.render()
        info.update(seat=self.seat, action_mask=self.encoder.mask(self.position, self.seat))
        return self.encoder.observe(self.position, self.seat), info


def _line_up(
    opponents: str | Bot | Sequence[str | Bot], seats: int, iterations: int | None
) -> list[str | Bot]:
    if isinstance(opponents, str) or not isinstance(opponents, Sequence):
        opponents = [opponents] * seats
    if len(opponents) != seats:
        raise OptionError(
            f"This game has {counted(seats, 'opponent')}, so name one bot or a list of {seats}, "
            f"not of {len(opponents)}."
        )
    for each in opponents:
        if isinstance(each, str):
            bot(each, 0, iterations=iterations)  # checks the level and the budget
        elif not callable(getattr(each, "choose", None)):
            raise OptionError(f"{quoted(each)} is no level, and has no choose(perspective).")
    return list(opponents)


def bare_env(**settings: Any) -> SeatEnv:
    """As `gymnasium.make` gives it, but a bad setting raises Conjury's own error."""
    env = SeatEnv(**settings)
    env.spec = replace(gymnasium.spec(ENV_ID), kwargs=settings)
    return env


# Gymnasium's usual wrappers would hide `action_masks`, and `step` checks the order of calls itself.
gymnasium.register(ENV_ID, f"{__name__}:SeatEnv", order_enforce=False, disable_env_checker=True)
