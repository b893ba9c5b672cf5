"""The files that make up a game's look. An expansion keeps its own in its own subfolder."""

from collections.abc import Iterator
from functools import cache, lru_cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path

from markdown_it import MarkdownIt
from markupsafe import Markup

from conjury.engine.catalog import find_box, game_names

_PLAIN_STYLES = Path(__file__).parents[2] / "static" / "board" / "plain.css"


@cache
def game_file(name: str, path: str) -> str | None:
    """A file from a game's package, if it has one by that path."""
    package = find_box(name).package
    file = files(package).joinpath(*path.split("/")) if package else None
    return file.read_text(encoding="utf-8") if file is not None and file.is_file() else None


@cache
def subfolder_paths(name: str, ending: str) -> list[str]:
    """The paths that end so in a game's subfolders: those in `table/`, then the rest by name."""
    package = find_box(name).package
    paths = _paths_in(files(package), "") if package else ()
    found = [path for path in paths if "/" in path and path.endswith(ending)]
    return sorted(found, key=lambda path: (not path.startswith("table/"), path))


def _paths_in(folder: Traversable, prefix: str) -> Iterator[str]:
    for entry in folder.iterdir():
        if entry.name.startswith((".", "__")):
            continue
        if entry.is_dir():
            yield from _paths_in(entry, f"{prefix}{entry.name}/")
        else:
            yield prefix + entry.name


def _texts(name: str, ending: str) -> list[str]:
    return [game_file(name, path) or "" for path in subfolder_paths(name, ending)]


@cache
def game_styles(name: str) -> str:
    has_board = game_file(name, "table/board.html") is not None
    plain = [] if has_board else [_PLAIN_STYLES.read_text(encoding="utf-8")]
    return "\n".join(plain + _texts(name, ".css"))


def game_art(name: str) -> Markup:
    return Markup("".join(_texts(name, "/art.svg")))


@lru_cache(maxsize=64)
def game_rules(name: str, *first: str) -> Markup:
    """`rules.md`, those of the subfolders `first`, and the rest in the order of their headings."""
    main = game_file(name, "rules.md") or "This game came without its rules."
    sections = sorted(
        (path.removesuffix("/rules.md") not in first, game_file(name, path) or "")
        for path in subfolder_paths(name, "/rules.md")
    )
    text = "\n\n".join([main, *(section for _, section in sections)])
    return Markup(MarkdownIt("commonmark", {"html": False}).enable("table").render(text))


def game_template(path: str) -> str | None:
    """The template `GAME/rest`, where `rest` is a path in `table/` or else in the package."""
    name, _, rest = path.partition("/")
    if name not in game_names():
        return None
    in_table = game_file(name, f"table/{rest}")
    return game_file(name, rest) if in_table is None else in_table
