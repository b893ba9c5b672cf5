"""The Jinja environment. A game's templates are found as "GAME/name.html"."""

from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path

import segno
from jinja2 import ChoiceLoader, FileSystemLoader, FunctionLoader
from markdown_it import MarkdownIt
from markupsafe import Markup

from conjury.coach import lessons, percent
from conjury.engine.box import Box
from conjury.engine.catalog import find_box, game_names
from conjury.engine.wording import counted, listed
from conjury.server.web.common.quick_jinja import QuickEnvironment

_SERVER = Path(__file__).parents[2]


def _folder(box: Box) -> Traversable | None:
    return files(box.package) if box.package else None


@cache
def game_file(name: str, path: str) -> str | None:
    """A file from a game's package, if it has one by that path."""
    folder = _folder(find_box(name))
    file = None if folder is None else folder.joinpath(*path.split("/"))
    return file.read_text(encoding="utf-8") if file is not None and file.is_file() else None


@cache
def game_styles(name: str) -> str:
    folder = _folder(find_box(name))
    own = folder is not None and (folder / "table").is_dir()
    sheets = sorted(file.name for file in (folder / "table").iterdir()) if folder and own else []
    styles = [game_file(name, f"table/{sheet}") or "" for sheet in sheets if sheet.endswith(".css")]
    if game_file(name, "table/board.html") is None:
        styles.insert(0, (_SERVER / "static" / "board" / "plain.css").read_text(encoding="utf-8"))
    return "\n".join(styles)


def game_art(name: str) -> Markup:
    return Markup(game_file(name, "table/art.svg") or "")


@cache
def game_rules(name: str) -> Markup:
    text = game_file(name, "rules.md") or "This game came without its rules."
    return Markup(MarkdownIt("commonmark", {"html": False}).enable("table").render(text))


def qr_code(link: str) -> Markup:
    code = segno.make_qr(link, error="m")
    return Markup(code.svg_inline(omitsize=True, light="#fff", svgclass="qr", title="QR code"))


def _game_template(path: str) -> str | None:
    name, _, rest = path.partition("/")
    return game_file(name, f"table/{rest}") if name in game_names() else None


environment = QuickEnvironment(
    loader=ChoiceLoader([FileSystemLoader(_SERVER / "templates"), FunctionLoader(_game_template)]),
    autoescape=True,
    auto_reload=False,
    trim_blocks=True,
    lstrip_blocks=True,
)
environment.globals.update(
    counted=counted,
    listed=listed,
    game_art=game_art,
    qr_code=qr_code,
    lessons=lessons,
    percent=percent,
)


def render(template: str, /, **variables: object) -> str:
    return environment.get_template(template).render(variables)
