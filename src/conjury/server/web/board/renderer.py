"""One game's board, aid and gallery as HTML."""

from collections.abc import Callable, Hashable
from functools import cached_property, lru_cache, partial

import orjson
from jinja2 import Undefined
from jinja2.runtime import Macro
from markupsafe import Markup

from conjury.engine import ConjuryError, Json
from conjury.engine.player_names import PlayerNames
from conjury.server.tables.loaded_games import LoadedGame
from conjury.server.web.board.fragments import Fragment, FragmentCache
from conjury.server.web.board.plain import plain_scene
from conjury.server.web.common.game_files import game_file, subfolder_paths
from conjury.server.web.common.templates import environment, render

# Every table shares it. That is safe because a macro can read nothing of a table but its
# arguments, and they are the key.
_cache = FragmentCache(most_bytes=48_000_000)


class BoardRenderer:
    def __init__(self, loaded: LoadedGame) -> None:
        self._name = loaded.game.name
        self._presenter = loaded.presenter
        self._board = environment.select_template([f"{self._name}/board.html", "board/plain.html"])
        self._variables: Json = {
            **environment.globals,
            "game": loaded.game,
            "presenter": loaded.presenter,
            "plain_scene": partial(plain_scene, loaded.presenter),
            "plate": _plate,
            "part": self._part,
            "view_part": self._view_part,
        }

    def board(self, view: Json, cast: PlayerNames, event: Json | None = None) -> Fragment:
        variables = {
            **self._variables,
            "view": view,
            "cast": cast,
            "me": cast.me,
            "event": event,
            "plate": lambda seat, cast=cast: _plate(seat, cast),
            **self._presenter.scene(view, cast, event),
        }
        # `render` would copy the variables and the globals twice over.
        context = self._board.new_context(variables, shared=True)
        return Fragment.rendered("".join, self._board.root_render_func(context))

    def extra(self, template: str) -> Markup:
        """The aid or the gallery, or nothing if the game has none."""
        if game_file(self._name, f"table/{template}") is None:
            return Markup()
        return Markup(render(f"{self._name}/{template}", **self._variables))

    def _part(self, macro: str, *arguments: Hashable) -> Fragment:
        key = (self, macro, arguments)
        if (fragment := _cache.young.get(key)) is not None:
            return fragment
        return _cache.fill(key, 0, self._macro(macro), self._presenter, *arguments)

    def _view_part(self, macro: str, *arguments: object) -> Fragment:
        encoded = orjson.dumps(arguments, _as_json)
        key = (self, macro, encoded)
        if (fragment := _cache.young.get(key)) is not None:
            return fragment
        return _cache.fill(key, len(encoded), self._macro(macro), self._presenter, *arguments)

    def _macro(self, name: str) -> Callable[..., str]:
        if name not in self._macros:
            raise ConjuryError(f'No parts.html of {self._name} has a macro "{name}".')
        return self._macros[name]

    @cached_property
    def _macros(self) -> dict[str, Macro]:
        macros: dict[str, Macro] = {}
        for path in subfolder_paths(self._name, "/parts.html"):
            module = environment.get_template(f"{self._name}/{path}").make_module(self._variables)
            for name, macro in vars(module).items():
                if isinstance(macro, Macro) and macros.setdefault(name, macro) is not macro:
                    raise ConjuryError(f'{path} of {self._name} defines "{name}" a second time.')
        return macros


@lru_cache(maxsize=64)
def renderer_of(loaded: LoadedGame) -> BoardRenderer:
    return BoardRenderer(loaded)


def _as_json(argument: object) -> object:
    if isinstance(argument, tuple | range):
        return list(argument)
    if isinstance(argument, Fragment | Undefined):
        return {type(argument).__name__: str(argument)}
    raise TypeError(f"view_part cannot take a {type(argument).__name__}")


def _plate(seat: int, cast: PlayerNames) -> Markup:
    return _named_plate(seat, cast.names[seat])


@lru_cache(maxsize=4096)
def _named_plate(seat: int, name: str) -> Markup:
    html = '<span class="plate" data-plate="{}"><bdi class="plate-name">{}</bdi></span>'
    return Markup(html).format(seat, name)
