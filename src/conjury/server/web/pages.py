"""The pages, and the files that games bring with them."""

import asyncio
import logging
from time import time

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse, JSONResponse, RedirectResponse

from conjury.bots import LEVELS, check_level
from conjury.engine import ConjuryError, Json
from conjury.engine.box import Box
from conjury.engine.catalog import find_box, game_names
from conjury.engine.errors import counted
from conjury.engine.records import seed_hash
from conjury.server.model import Key, KeyKind, digest, new_secret
from conjury.server.refusal import Refusal
from conjury.server.store import Listing
from conjury.server.tables.kits import new_kit
from conjury.server.tables.plan import HUMAN, Plan, plan_table
from conjury.server.web import setup_form, showing
from conjury.server.web.context import (
    DEVICE_COOKIE,
    body_of,
    device_of,
    hall_of,
    limits_of,
    shared_address,
    table_of,
)
from conjury.server.web.skin import skin_of
from conjury.server.web.templates import game_file, game_rules, game_styles, render

log = logging.getLogger("conjury")
router = APIRouter()

_COOKIE_SECONDS = 400 * 24 * 3600  # the most that browsers allow; each visit renews it


def _with_device(request: Request, response: Response, device: str | None = None) -> Response:
    response.set_cookie(
        DEVICE_COOKIE,
        device or device_of(request) or new_secret(),
        max_age=_COOKIE_SECONDS,
        httponly=True,
        samesite="lax",
        secure=request.url.is_secure,
    )
    return response


def _page(request: Request, template: str, **variables: object) -> Response:
    html = render(template, limits=limits_of(request), **variables)
    return _with_device(request, HTMLResponse(html))


def _box(request: Request) -> Box:
    try:
        return find_box(request.path_params["name"])
    except ConjuryError as error:
        raise Refusal(404, str(error)) from error


def _boxes() -> dict[str, Box]:
    """The games that load. A broken one from another package must not take the rest with it."""
    boxes = {}
    for name in game_names():
        try:
            boxes[name] = find_box(name)
        except Exception as error:
            log.error("The game %s cannot be loaded: %r", name, error)
    return boxes


async def _my_games(request: Request) -> tuple[list[Listing], list[Listing]]:
    """This browser's open tables, and its finished ones."""
    device, store = device_of(request), hall_of(request).store
    listings = await asyncio.to_thread(store.listings, digest(device)) if device else []
    finished = [item for item in listings if item.standing and item.standing.result]
    return [item for item in listings if item not in finished], finished


def _age(moment: float) -> str:
    seconds = time() - moment
    ages = (
        f"{counted(int(seconds // size), unit)} ago"
        for unit, size in showing.UNITS[:-1]
        if seconds >= size
    )
    return next(ages, "just now")


@router.get("/")
async def home(request: Request) -> Response:
    listings, _ = await _my_games(request)
    return _page(request, "home.html", boxes=_boxes(), listings=listings, age=_age)


@router.get("/mine")
async def my_games(request: Request) -> Response:
    unfinished, finished = await _my_games(request)
    return _page(request, "mine.html", boxes=_boxes(), open=unfinished, finished=finished, age=_age)


@router.get("/games/{name}")
async def setup(request: Request) -> Response:
    box = _box(request)
    return _page(request, "setup.html", box=box, kit=new_kit(box.name, {}), levels=LEVELS)


@router.get("/games/{name}/rules")
async def rules(request: Request) -> Response:
    box = _box(request)
    gallery = skin_of(new_kit(box.name, {})).extra("gallery.html")
    return _page(request, "rules.html", box=box, rules=game_rules(box.name), gallery=gallery)


@router.get("/games/{name}/style.css")
async def styles(request: Request) -> Response:
    return _file(request, game_styles(_box(request).name), "text/css")


@router.get("/games/{name}/cover.svg")
async def cover(request: Request) -> Response:
    box = _box(request)
    picture = game_file(box.name, "table/cover.svg") or render("plain-cover.svg", box=box)
    return _file(request, picture, "image/svg+xml")


def _file(request: Request, text: str, media_type: str) -> Response:
    tag = {"etag": f'"{digest(text)[:16]}"'}
    if request.headers.get("if-none-match") == tag["etag"]:
        return Response(status_code=304, headers=tag)
    return Response(text, media_type=media_type, headers=tag)


@router.post("/games/{name}/check")
async def check_setup(request: Request) -> Response:
    """A mix that the game refuses is an answer here, not a failed request."""
    box, form = _box(request), await body_of(request)
    try:
        return JSONResponse({"options": await asyncio.to_thread(setup_form.settle, box, form)})
    except ConjuryError as error:
        return JSONResponse({"detail": str(error)})


@router.post("/games/{name}/tables")
async def create_table(request: Request) -> Response:
    wish = setup_form.table_request(_box(request), await body_of(request))
    url, device = await _open_table(request, wish)
    return _with_device(request, JSONResponse({"url": url}, 201), device)


@router.post("/games/{name}/quick")
async def quick_game(request: Request) -> Response:
    box = _box(request)
    players = box.players.check(box.players.default)
    level = check_level(request.query_params.get("level", "medium"))
    wish = {"game": box.name, "seats": [HUMAN] + [level] * (players - 1)}
    url, device = await _open_table(request, wish)
    return _with_device(request, RedirectResponse(url, 303), device)


async def _open_table(request: Request, wish: Json) -> tuple[str, str]:
    plan: Plan = await asyncio.to_thread(plan_table, wish, limits_of(request))
    device = device_of(request) or new_secret()
    here = [n for n, seat in enumerate(plan.seats) if not seat.bot and not seat.open]
    table = await hall_of(request).create(
        plan, [Key(digest(device), seat, KeyKind.DEVICE) for seat in here]
    )
    return f"/t/{table.id}", device


@router.get("/t/{table_id}")
async def table_page(request: Request) -> Response:
    """An empty frame, the same for every seat. All that is private comes over the socket."""
    table = await table_of(request)
    return _page(
        request,
        "table.html",
        table=table,
        box=table.kit.box,
        aid=skin_of(table.kit).extra("aid.html"),
        link=f"{shared_address(request)}/t/{table.id}",
        terms=showing.terms(table),
        seed_hash=seed_hash(int(table.setup.seed)),
    )
