"""The installed games, found through the `conjury.games` entry point."""

from __future__ import annotations

from functools import cache
from operator import attrgetter
from typing import TYPE_CHECKING

from conjury.engine.errors import ConjuryError, OptionError
from conjury.engine.wording import unknown

if TYPE_CHECKING:
    from collections.abc import Callable
    from importlib.metadata import EntryPoint

    from conjury.engine import Game, State
    from conjury.engine.box import Box


@cache
def _entry_points() -> dict[str, EntryPoint]:
    from importlib.metadata import entry_points  # slow to import, and `import conjury` needs none

    return {entry.name: entry for entry in entry_points(group="conjury.games")}


def game_names() -> list[str]:
    """The ids that `load` takes."""
    return sorted(_entry_points())


def find_box(name: object) -> Box:
    if not isinstance(name, str) or name not in _entry_points():
        raise OptionError(unknown(name, "a game", game_names()))
    return _load_box(name)


@cache
def _load_box(name: str) -> Box:
    from conjury.engine.named_parts import with_named_parts

    return with_named_parts(_entry_points()[name].load())


def load(name: str, /, **options: object) -> Game:
    """A game by its id, with its options as keywords."""
    return find_box(name).open(options)


def cards_as_played(game: Game) -> list[dict[str, str]]:
    """Its rows, without the columns that change only how a card looks."""
    card_format = find_box(game.name).card_format
    looks = {each.name for each in card_format.columns if each.is_cosmetic} if card_format else ()
    return [{key: row[key] for key in row if key not in looks} for row in game.card_rows]


def has_own_cards(game: Game, rows: Callable[[Game], object] = attrgetter("card_rows")) -> bool:
    """Whether its cards' `rows` differ from those that ship for its options."""
    try:
        return rows(find_box(game.name).open(game.options)) != rows(game)
    except ConjuryError:  # only other cards can be played with these options
        return True


def position_text(state: State) -> str:
    """The position as a spectator sees it, so that printing a state gives no hand away."""
    from conjury.engine.player_names import PlayerNames

    game = state.game
    presenter = find_box(game.name).presenter(game)
    return "\n".join(presenter.text(state.view(None), PlayerNames.numbered(game.players)))
