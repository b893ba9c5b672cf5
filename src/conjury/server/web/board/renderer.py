"""One game's board, aid and gallery as HTML."""

from collections.abc import Hashable
from functools import cached_property, lru_cache, partial

import orjson
from jinja2.environment import TemplateModule
from markupsafe import Markup

from conjury.engine import Json
from conjury.engine.player_names import PlayerNames
from conjury.server.tables.loaded_games import LoadedGame
from conjury.server.web.board.plain import plain_scene
from conjury.server.web.common.templates import environment, game_file, render

_PARTS_KEPT = 8192
_VIEW_PARTS_KEPT = 4096


class BoardRenderer:
    def __init__(self, loaded: LoadedGame) -> None:
        self._name = loaded.game.name
        self._presenter = loaded.presenter
        self._board = environment.select_template([f"{self._name}/board.html", "board/plain.html"])
        by_json = lru_cache(_VIEW_PARTS_KEPT)(self._part_from_json)
        self._variables: Json = {
            **environment.globals,
            "game": loaded.game,
            "presenter": loaded.presenter,
            "plain_scene": partial(plain_scene, loaded.presenter),
            "part": lru_cache(_PARTS_KEPT)(self._part),
            "view_part": lambda macro, *pieces: by_json(macro, orjson.dumps(pieces)),
        }

    def board(self, view: Json, cast: PlayerNames, event: Json | None = None) -> list[str]:
        """The board's HTML, in the pieces that the template yields."""
        variables = {
            **self._variables,
            "view": view,
            "cast": cast,
            "me": cast.me,
            "event": event,
            "plate": lambda seat: _plate(seat, cast.names[seat]),
            **self._presenter.scene(view, cast, event),
        }
        # `generate` would copy the variables and the globals twice over.
        return list(self._board.root_render_func(self._board.new_context(variables, shared=True)))

    def extra(self, template: str) -> Markup:
        """The aid or the gallery, or nothing if the game has none."""
        if game_file(self._name, f"table/{template}") is None:
            return Markup()
        return Markup(render(f"{self._name}/{template}", **self._variables))

    def _part(self, macro: str, *arguments: Hashable) -> Markup:
        return Markup(getattr(self._macros, macro)(self._presenter, *arguments))

    def _part_from_json(self, macro: str, arguments: bytes) -> Markup:
        return self._part(macro, *orjson.loads(arguments))

    @cached_property
    def _macros(self) -> TemplateModule:
        return environment.get_template(f"{self._name}/parts.html").make_module(self._variables)


@lru_cache(maxsize=64)
def renderer_of(loaded: LoadedGame) -> BoardRenderer:
    return BoardRenderer(loaded)


@lru_cache(maxsize=4096)
def _plate(seat: int, name: str) -> Markup:
    html = '<span class="plate" data-plate="{}"><bdi class="plate-name">{}</bdi></span>'
    return Markup(html).format(seat, name)
