"""Games shared among tables: all with the same options and cards use one copy."""

import json
import pickle
from dataclasses import dataclass
from functools import cached_property, lru_cache

from conjury.engine import Game, Json
from conjury.engine.box import Box
from conjury.engine.catalog import find_box
from conjury.engine.match import game_of
from conjury.engine.presenter import Presenter
from conjury.server.model import compact, digest


@dataclass(frozen=True, eq=False)
class Kit:
    box: Box
    game: Game
    presenter: Presenter
    cards: str  # the rows, as they are stored

    @cached_property
    def cards_digest(self) -> str:
        return digest(self.cards)

    @cached_property
    def pickled_game(self) -> bytes:
        return pickle.dumps(self.game)


def stored_kit(name: str, options: Json, cards: str) -> Kit:
    return _kit(name, compact(options), cards)


def new_kit(name: object, options: Json) -> Kit:
    """The kit for options as someone gave them. `cards`, if there, is content or rows."""
    box = find_box(name)
    if options.get("cards") is None:
        return _kit_with_own_cards(box.name, compact(options))
    return kit_of(box.open(options))


@lru_cache(maxsize=64)
def _kit_with_own_cards(name: str, options: str) -> Kit:
    return kit_of(find_box(name).open(json.loads(options)))


def kit_of(game: Game) -> Kit:
    # Built again from what will be stored, so that a table plays the same after a restart.
    return stored_kit(game.name, game.options, compact(game.card_rows))


@lru_cache(maxsize=64)
def _kit(name: str, options: str, cards: str) -> Kit:
    box = find_box(name)
    game = game_of(name, json.loads(options), json.loads(cards))
    return Kit(box, game, box.presenter(game), cards)
