"""What the environments share: their seeds, their deals and their text."""

import os
from collections.abc import Mapping
from typing import SupportsIndex

from conjury.engine import Game, State
from conjury.engine.catalog import find_box, game_names
from conjury.engine.core.rng import seeded
from conjury.engine.errors import OptionError
from conjury.engine.player_names import PlayerNames
from conjury.engine.presenter import Presenter
from conjury.engine.wording import unknown

RENDER_MODES = ["ansi", "human"]


class DealSequence:
    """A seed deals `game.start(seed)`, and fixes every deal after it until the next seed.

    Until there is a seed, each deal draws on the system's entropy. A generator seeded once would
    deal the same games in every copy of the environment, pickled or forked.
    """

    def __init__(self, game: Game) -> None:
        self.game = game
        self.rng = seeded(0)
        self._is_seeded = False

    def next(self, seed: SupportsIndex | None, options: Mapping[str, object] | None) -> State:
        """`options` may hold `arrange`. The libraries require other keys to be ignored."""
        if seed is not None:
            self.rng, self._is_seeded = seeded(seed).fork(), True
        else:
            if not self._is_seeded:
                self.rng = seeded(int.from_bytes(os.urandom(16)))
            seed = self.draw()
        return self.game.start(seed, options.get("arrange") if options else None)

    def draw(self) -> int:
        """A seed of 64 bits."""
        return self.rng.word() << 32 | self.rng.word()


def check_render_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in RENDER_MODES:
        raise OptionError(unknown(mode, "a render mode", RENDER_MODES))
    return mode


def text_for(state: State, seat: int | None) -> str:
    """The position as one seat sees it."""
    game = state.game
    presenter = find_box(game.name).presenter if game.name in game_names() else Presenter
    return "\n".join(
        presenter(game).text(state.view(seat), PlayerNames.numbered(game.players, seat))
    )


def render(mode: str | None, state: State, seat: int | None) -> str | None:
    if mode == "ansi":
        return text_for(state, seat)
    if mode == "human":
        print(text_for(state, seat), end="\n\n")
    return None
