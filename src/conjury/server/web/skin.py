"""One game's board, aid and gallery as HTML."""

from collections.abc import Hashable
from functools import cached_property, lru_cache, partial

import orjson
from jinja2.environment import TemplateModule
from markupsafe import Markup

from conjury.engine import Json
from conjury.engine.words import Cast
from conjury.server.tables.kits import Kit
from conjury.server.web.plain import plain_scene
from conjury.server.web.templates import environment, game_file, render

_PARTS_KEPT = 8192
_VIEW_PARTS_KEPT = 4096


class Skin:
    def __init__(self, kit: Kit) -> None:
        self._name = kit.game.name
        self._presenter = kit.presenter
        self._board = environment.select_template([f"{self._name}/board.html", "plain-board.html"])
        by_json = lru_cache(_VIEW_PARTS_KEPT)(self._part_from_json)
        self._variables: Json = {
            **environment.globals,
            "game": kit.game,
            "presenter": kit.presenter,
            "plain_scene": partial(plain_scene, kit.presenter),
            "part": lru_cache(_PARTS_KEPT)(self._part),
            "view_part": lambda macro, *pieces: by_json(macro, orjson.dumps(pieces)),
        }

    def board(self, view: Json, cast: Cast, event: Json | None = None) -> list[str]:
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
def skin_of(kit: Kit) -> Skin:
    return Skin(kit)


@lru_cache(maxsize=4096)
def _plate(seat: int, name: str) -> Markup:
    html = '<span class="plate" data-plate="{}"><bdi class="plate-name">{}</bdi></span>'
    return Markup(html).format(seat, name)
