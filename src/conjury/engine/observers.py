"""Finding the observations that a game lays out for itself."""

from conjury.engine import Game
from conjury.engine.catalog import find_box, game_names
from conjury.engine.core.observation import Observer


def own_observer(game: Game) -> Observer | None:
    """A new one from the game's module `observation` or `core.observation`, if it has either."""
    if game.name not in game_names():
        return None
    box = find_box(game.name)
    part = box.part("observation") or box.part("core.observation")
    observer: Observer | None = None if part is None else part.observer(game)
    return observer
