"""The pages, and the files that games bring with them."""

import asyncio
from time import time

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse, RedirectResponse

from conjury.bots import LEVELS, check_level
from conjury.cardfiles import find_format
from conjury.engine import ConjuryError, Json
from conjury.engine.records import seed_hash
from conjury.engine.wording import counted
from conjury.server.model import digest
from conjury.server.store import Listing, saved_sets, study
from conjury.server.tables.loaded_games import load_new_game
from conjury.server.tables.plan import HUMAN
from conjury.server.web.board.renderer import renderer_of
from conjury.server.web.common.context import (
    body_of,
    device_of,
    registry_of,
    shared_address,
    store_of,
    table_of,
)
from conjury.server.web.common.game_files import game_file, game_rules, game_styles
from conjury.server.web.common.responses import (
    box_of,
    boxes,
    open_table,
    owner_of,
    page,
    plan_for,
    shelf,
    with_device,
    with_saved_cards,
)
from conjury.server.web.common.templates import render
from conjury.server.web.home import setup_form
from conjury.server.web.table import messages

router = APIRouter()


async def _my_games(request: Request) -> tuple[list[Listing], list[Listing]]:
    """This browser's open tables, and its finished ones."""
    device, store = device_of(request), registry_of(request).store
    listings = await asyncio.to_thread(store.listings, digest(device)) if device else []
    finished = [item for item in listings if item.standing and item.standing.result]
    return [item for item in listings if item not in finished], finished


def _age(moment: float) -> str:
    seconds = time() - moment
    ages = (
        f"{counted(int(seconds // size), unit)} ago"
        for unit, size in messages.UNITS[:-1]
        if seconds >= size
    )
    return next(ages, "just now")


@router.get("/")
async def home(request: Request) -> Response:
    listings, _ = await _my_games(request)
    return page(
        request, "home/page.html", boxes=boxes(), shelf=shelf(), listings=listings, age=_age
    )


@router.get("/mine")
async def my_games(request: Request) -> Response:
    unfinished, finished = await _my_games(request)
    owner = owner_of(request)
    uploads = await store_of(request).ask(lambda c: study.list_uploads(c, owner))
    lists = {"open": unfinished, "finished": finished, "uploads": uploads}
    return page(request, "home/my-games.html", boxes=boxes(), age=_age, **lists)


@router.get("/games/{name}")
async def setup(request: Request) -> Response:
    box = box_of(request)
    return page(
        request,
        "home/setup.html",
        box=box,
        loaded=load_new_game(box.name, {}),
        levels=LEVELS,
        has_card_files=find_format(box) is not None,
        saved=await store_of(request).ask(lambda c: saved_sets.names(c, box.name)),
        chosen_set=request.query_params.get("cards"),
    )


@router.get("/games/{name}/rules")
async def rules(request: Request) -> Response:
    box = box_of(request)
    gallery = renderer_of(load_new_game(box.name, {})).extra("gallery.html")
    return page(
        request,
        "home/rules.html",
        box=box,
        rules=game_rules(box.name),
        gallery=gallery,
        has_card_files=find_format(box) is not None,
    )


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


@router.post("/games/{name}/check")
async def check_setup(request: Request) -> Response:
    """A mix that the game refuses is an answer here, not a failed request."""
    box, form = box_of(request), await body_of(request)
    try:
        form["options"] = await with_saved_cards(request, box.name, form.get("options", {}))
        return JSONResponse({"options": await asyncio.to_thread(setup_form.settle, box, form)})
    except ConjuryError as error:
        return JSONResponse({"detail": str(error)})


@router.post("/games/{name}/tables")
async def create_table(request: Request) -> Response:
    wish = setup_form.table_request(box_of(request), await body_of(request))
    url, device = await _open_table(request, wish)
    return with_device(request, JSONResponse({"url": url}, 201), device)


@router.post("/games/{name}/quick")
async def quick_game(request: Request) -> Response:
    box = box_of(request)
    players = box.players.check(box.players.default)
    level = check_level(request.query_params.get("level", "medium"))
    wish = {"game": box.name, "seats": [HUMAN] + [level] * (players - 1)}
    url, device = await _open_table(request, wish)
    return with_device(request, RedirectResponse(url, 303), device)


async def _open_table(request: Request, wish: Json) -> tuple[str, str]:
    return await open_table(request, await plan_for(request, wish))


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
        terms=messages.terms(table),
        seed_hash=seed_hash(int(table.setup.seed)),
    )
