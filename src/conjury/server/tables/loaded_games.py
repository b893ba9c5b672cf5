"""Games shared among tables: all with the same options and cards use one copy."""

import json
import pickle
from dataclasses import dataclass
from functools import cached_property, lru_cache

from conjury.bots import master_note
from conjury.engine import Game, Json
from conjury.engine.box import Box
from conjury.engine.catalog import find_box
from conjury.engine.core.observation import Observer
from conjury.engine.match import game_of
from conjury.engine.observers import observer_for
from conjury.engine.presenter import Presenter
from conjury.server.model import compact, digest


@dataclass(frozen=True, eq=False)
class LoadedGame:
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

    @cached_property
    def observer(self) -> Observer:
        return observer_for(self.game)

    @cached_property
    def master_note(self) -> str:
        """Why `master` plays this game as `hard`, if it does."""
        return master_note(self.game)

    def playing_level(self, bot: str | None) -> str | None:
        return "hard" if bot == "master" and self.master_note else bot


def load_stored_game(name: str, options: Json, cards: str, rules_version: int | None) -> LoadedGame:
    return _load(name, compact(options), cards, rules_version)


def load_new_game(name: object, options: Json) -> LoadedGame:
    """The loaded for options as someone gave them. `cards`, if there, is content or rows."""
    box = find_box(name)
    if options.get("cards") is None:
        return _load_with_own_cards(box.name, compact(options))
    return loaded_game_of(box.open(options))


@lru_cache(maxsize=64)
def _load_with_own_cards(name: str, options: str) -> LoadedGame:
    return loaded_game_of(find_box(name).open(json.loads(options)))


def loaded_game_of(game: Game) -> LoadedGame:
    # Built again from what will be stored, so that a table plays the same after a restart.
    return load_stored_game(game.name, game.options, compact(game.card_rows), game.rules_version)


@lru_cache(maxsize=64)
def _load(name: str, options: str, cards: str, rules_version: int | None) -> LoadedGame:
    box = find_box(name)
    game = game_of(name, json.loads(options), json.loads(cards), rules_version)
    return LoadedGame(box, game, box.presenter(game), cards)
