"""Finding the observations that a game lays out for itself."""

from conjury.engine import Game
from conjury.engine.catalog import find_box, game_names
from conjury.engine.core.observation import Observer
from conjury.engine.hashed_view import ViewHasher


def own_observer(game: Game) -> Observer | None:
    """A new one from the game's box, if it has any."""
    if game.name not in game_names():
        return None
    observer = find_box(game.name).observer
    return None if observer is None else observer(game)


def observer_for(game: Game) -> Observer:
    """The game's own, or else one that hashes its views."""
    return own_observer(game) or ViewHasher(game)
