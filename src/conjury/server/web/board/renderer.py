"""One game's board, aid and gallery as HTML."""

import re
from collections.abc import Callable, Hashable, Mapping
from functools import cached_property, lru_cache, partial
from typing import Any, NamedTuple

import orjson
from jinja2 import Undefined
from jinja2.runtime import Macro
from markupsafe import Markup, escape

from conjury.engine import ConjuryError, Json
from conjury.engine.player_names import PlayerNames
from conjury.engine.presenter import PartCall, Presenter, Regions
from conjury.server.tables.loaded_games import LoadedGame
from conjury.server.web.board.fragments import Fragment, FragmentCache
from conjury.server.web.board.plain import plain_scene
from conjury.server.web.common.game_files import game_file, subfolder_paths
from conjury.server.web.common.templates import environment, render

# Every table shares it. That is safe because a macro can read nothing of a table but its
# arguments, and they are the key.
_cache = FragmentCache(most_bytes=32_000_000)

ROOT = "board"  # the region that holds all the others
_REGION_MARK = re.compile(r"<@([^<>]+)>")
_escaped = lru_cache(maxsize=1024, typed=True)(escape)


class BoardContents(NamedTuple):
    """What each region shows. It becomes HTML only as far as a page lacks it."""

    regions: Mapping[Any, Any]
    renderer: "BoardRenderer | None" = None

    @classmethod
    def of_html(cls, html: str) -> "BoardContents":
        return cls({ROOT: Fragment(html)})

    def html_of(self, content: Any, marked: list[Fragment]) -> str:
        """A region's content as HTML. The fragments whose marks it holds are added to `marked`."""
        if isinstance(content, str):
            return _escaped(content)
        if isinstance(content, Fragment):
            fragments = [content]
        else:
            assert self.renderer is not None
            fragments = self.renderer.parts(content if isinstance(content, list) else [content])
        marked += [fragment for fragment in fragments if fragment.mark]
        return "".join([fragment.mark or fragment.text for fragment in fragments])

    def __str__(self) -> str:
        contents = {region_name(key): content for key, content in self.regions.items()}

        def fill(name: str) -> str:
            marked: list[Fragment] = []
            html = str(Fragment(self.html_of(contents.get(name, ""), marked), marked))
            return _REGION_MARK.sub(lambda mark: fill(mark[1]), html)

        return fill(ROOT)


class BoardRenderer:
    def __init__(self, loaded: LoadedGame) -> None:
        self._name = loaded.game.name
        self._presenter = loaded.presenter
        self._board = environment.select_template([f"{self._name}/board.html", "board/plain.html"])
        self._skeletons: dict[int | None, Fragment] = {}
        self._variables: Json = {
            **environment.globals,
            "game": loaded.game,
            "presenter": loaded.presenter,
            "plain_scene": partial(plain_scene, loaded.presenter),
            "region": _region_mark,
            "plate": lambda seat, cast=None: _region_mark("plate", seat),
            "part": self.part,
            "view_part": self.view_part,
        }
        if type(loaded.presenter).board_regions is Presenter.board_regions:
            # A board that is one template may treat a part as text, so it gets the HTML itself.
            self._variables |= {"part": self._part_html, "view_part": self._view_part_html}

    def board(self, view: Json, cast: PlayerNames, event: Json | None = None) -> BoardContents:
        regions = self._presenter.board_regions(view, cast, event)
        if regions is None:
            return BoardContents({ROOT: self._whole(view, cast, event)})
        if (root := self._skeletons.get(cast.me)) is None:
            variables = {**self._variables, "me": cast.me}
            root = self._skeletons[cast.me] = Fragment.rendered(self._board.render, variables)
        names = _name_regions(cast.me, cast.onlooker, *cast.names)
        return BoardContents({ROOT: root, **names, **regions}, self)

    def extra(self, template: str) -> Markup:
        """The aid or the gallery, or nothing if the game has none."""
        if game_file(self._name, f"table/{template}") is None:
            return Markup()
        return Markup(render(f"{self._name}/{template}", **self._variables))

    def part(self, macro: str, *arguments: Hashable) -> Fragment:
        key = (self, macro, arguments)
        if (fragment := _cache.young.get(key)) is not None:
            return fragment
        return _cache.fill(key, 0, self._macro(macro), self._presenter, *arguments)

    def view_part(self, *call: object) -> Fragment:
        return self.parts([call])[0]

    def parts(self, calls: list[PartCall]) -> list[Fragment]:
        found = []
        for call in calls:
            key = (self, encoded := orjson.dumps(call, _as_json))
            if (fragment := _cache.young.get(key)) is None:
                macro = self._macro(call[0])
                fragment = _cache.fill(key, len(encoded), macro, self._presenter, *call[1:])
            found.append(fragment)
        return found

    def _part_html(self, macro: str, *arguments: Hashable) -> Markup:
        return Markup(self.part(macro, *arguments).text)

    def _view_part_html(self, *call: object) -> Markup:
        return Markup(self.view_part(*orjson.loads(orjson.dumps(call))).text)

    def _whole(self, view: Json, cast: PlayerNames, event: Json | None) -> Fragment:
        """A board that is one template. A page is sent only the pieces of it that are new."""
        variables = {
            **self._variables,
            "view": view,
            "cast": cast,
            "me": cast.me,
            "event": event,
            "plate": lambda seat: _plate(seat, cast.names[seat]),
            **self._presenter.scene(view, cast, event),
        }
        return Fragment.of_pieces(self._board.generate(variables))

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


@lru_cache(maxsize=4096)
def region_name(key: Hashable) -> str:
    return ":".join(map(str, key)) if isinstance(key, tuple) else str(key)


@lru_cache(maxsize=4096)
def _region_mark(*key: str | int) -> Markup:
    return Markup("<@{}>").format(region_name(key))


@lru_cache(maxsize=4096)
def _name_regions(me: int | None, onlooker: bool, *names: str) -> Regions:
    """With names in regions of their own, tables can share the fragments around them."""
    cast = PlayerNames(names, me, onlooker)
    regions: Regions = {}
    for seat, name in enumerate(names):
        regions["plate", seat] = _plate(seat, name)
        regions["who", seat] = cast.who(seat)
        regions["whose", seat] = cast.whose(seat, opening=True)
        regions["name", seat] = name
    return regions


@lru_cache(maxsize=4096)
def _plate(seat: int, name: str) -> Markup:
    html = '<span class="plate" data-plate="{}"><bdi class="plate-name">{}</bdi></span>'
    return Markup(html).format(seat, name)
