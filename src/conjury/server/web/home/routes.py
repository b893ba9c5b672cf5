"""The home page, a game's rules and files, and the frame of a table."""

import asyncio
from contextlib import suppress

from fastapi import APIRouter, Request, Response

from conjury.cardfiles import find_format
from conjury.engine import ConjuryError
from conjury.engine.box import Box
from conjury.engine.options import CardSet
from conjury.engine.records import seed_hash
from conjury.server.model import digest
from conjury.server.tables.loaded_games import LoadedGame, load_new_game
from conjury.server.web.board.renderer import renderer_of
from conjury.server.web.common.context import (
    agents_of,
    registry_of,
    shared_address,
    table_of,
)
from conjury.server.web.common.game_files import game_file, game_rules, game_styles
from conjury.server.web.common.responses import (
    box_of,
    boxes,
    is_compiling,
    page,
    shelf,
)
from conjury.server.web.common.templates import render
from conjury.server.web.home.my_games import list_games
from conjury.server.web.table.terms import terms

router = APIRouter()

_OPEN_GAMES_SHOWN = 12


@router.get("/")
async def home(request: Request) -> Response:
    games = await list_games(request, "open", 1, _OPEN_GAMES_SHOWN)
    return page(
        request,
        "home/page.html",
        boxes=boxes(),
        shelf=shelf(),
        games=games,
        agents=agents_of(request),
    )


@router.get("/compiling")
async def compiling(request: Request) -> bool:
    return is_compiling(request)


@router.get("/games/{name}/rules")
async def rules(request: Request) -> Response:
    box = box_of(request)
    chosen = await _chosen_game(request, box)
    loaded = chosen or load_new_game(box.name, box.for_people({}))
    return page(
        request,
        "home/rules.html",
        box=box,
        rules=game_rules(box.name, *loaded.presenter.rules_first),
        in_play=renderer_of(chosen).extra("in_play.html") if chosen else "",
        gallery=renderer_of(loaded).extra("gallery.html"),
        has_card_files=find_format(box) is not None,
    )


async def _chosen_game(request: Request, box: Box) -> LoadedGame | None:
    """The game of the `table` or the options that the address names, if there is such a game."""
    query = request.query_params
    with suppress(ConjuryError):  # the rules are worth reading all the same
        if "table" in query:
            loaded = (await registry_of(request).find(query["table"])).loaded
            return loaded if loaded.box.name == box.name else None
        named = [o for o in box.options if o.name in query and not isinstance(o, CardSet)]
        if options := {option.name: option.parse(query[option.name]) for option in named}:
            return await asyncio.to_thread(load_new_game, box.name, box.for_people(options))
    return None


@router.get("/games/{name}/style.css")
async def styles(request: Request) -> Response:
    return _file(request, game_styles(box_of(request).name), "text/css")


@router.get("/games/{name}/cover.svg")
async def cover(request: Request) -> Response:
    box = box_of(request)
    picture = game_file(box.name, "table/cover.svg") or render("home/plain-cover.svg", box=box)
    return _file(request, picture, "image/svg+xml")


def _file(request: Request, text: str, media_type: str) -> Response:
    tag = {"etag": f'"{digest(text)[:16]}"'}
    if request.headers.get("if-none-match") == tag["etag"]:
        return Response(status_code=304, headers=tag)
    return Response(text, media_type=media_type, headers=tag)


@router.get("/t/{table_id}")
async def table_page(request: Request) -> Response:
    """An empty frame, the same for every seat. All that is private comes over the socket."""
    table = await table_of(request)
    return page(
        request,
        "table/page.html",
        table=table,
        box=table.loaded.box,
        aid=renderer_of(table.loaded).extra("aid.html"),
        link=f"{shared_address(request)}/t/{table.id}",
        terms=terms(table),
        seed_hash=seed_hash(int(table.setup.seed)),
    )
