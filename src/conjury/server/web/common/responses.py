"""What the site's pages share: the device's cookie, the games, and a table for this device."""

import asyncio
import logging

from fastapi import Request, Response
from fastapi.responses import HTMLResponse
from starlette.requests import HTTPConnection

from conjury import coach
from conjury.engine import ConjuryError, Json
from conjury.engine.box import Box
from conjury.engine.catalog import find_box, game_names
from conjury.engine.errors import OptionError
from conjury.engine.wording import closest, quoted
from conjury.server.model import NO_SEAT, KeyKind, SeatKey
from conjury.server.refusal import Refusal
from conjury.server.store import saved_sets
from conjury.server.tables.plan import TablePlan, plan_table
from conjury.server.web.common.context import (
    agents_of,
    limits_of,
    registry_of,
    store_of,
)
from conjury.server.web.common.templates import render
from conjury.server.web.common.visitor import DEVICE_COOKIE, enrol, visitor_of

log = logging.getLogger("conjury")

_CONTENT_NOT_PATH = "Give a card file's content here, never its path."
_COOKIE_SECONDS = 400 * 24 * 3600  # the most that browsers allow; each visit renews it


def with_device(request: Request, response: Response) -> Response:
    response.set_cookie(
        DEVICE_COOKIE,
        visitor_of(request).cookie,
        max_age=_COOKIE_SECONDS,
        httponly=True,
        samesite="lax",
        secure=request.url.is_secure,
    )
    return response


def wants_page(connection: HTTPConnection) -> bool:
    is_page = not connection.url.path.startswith("/api/")
    return is_page and "text/html" in connection.headers.get("accept", "")


def is_compiling(request: Request) -> bool:
    return not request.app.state.compiling.done()


def page(request: Request, template: str, **variables: object) -> Response:
    variables |= {"here": request.url.path, "compiling": is_compiling(request)}
    html = render(template, limits=limits_of(request), visitor=visitor_of(request), **variables)
    return with_device(request, HTMLResponse(html))


def record_download(text: str, name: str) -> Response:
    headers = {"content-disposition": f'attachment; filename="{name}.json"'}
    return Response(text, media_type="application/json", headers=headers)


def box_of(connection: HTTPConnection) -> Box:
    """The game that the path names."""
    try:
        return find_box(connection.path_params["name"])
    except ConjuryError as error:
        raise Refusal(404, str(error)) from error


def boxes() -> dict[str, Box]:
    """The games that load. A broken one from another package must not take the rest with it."""
    loaded = {}
    for name in game_names():
        try:
            loaded[name] = find_box(name)
        except Exception as error:
            log.error("The game %s cannot be loaded: %r", name, error)
    return loaded


def shelf() -> list[Box]:
    """The games as a newcomer should meet them: those with lessons first."""
    return sorted(boxes().values(), key=lambda b: (not coach.lessons(b.name), -b.players.high))


async def with_saved_cards(request: Request, game: object, options: object) -> object:
    """The options, with a saved set's rows in place of its name. A file's content has lines."""
    if not isinstance(options, dict):
        return options
    name = options.get("cards")
    if not isinstance(name, str) or "\n" in name:
        return options
    game_name, store = find_box(game).name, store_of(request)
    names = await store.ask(lambda connection: saved_sets.names(connection, game_name))
    if name not in names:
        match = closest(name, names)
        advice = f"Did you mean {quoted(match)}?" if match else _CONTENT_NOT_PATH
        raise OptionError(f"This server has no saved card set by that name. {advice}")
    rows = await store.ask(lambda connection: saved_sets.rows(connection, game_name, name))
    return {**options, "cards": rows}


async def plan_for(request: Request, wish: Json) -> TablePlan:
    if "game" in wish and "options" in wish:
        wish = {**wish, "options": await with_saved_cards(request, wish["game"], wish["options"])}
    return await asyncio.to_thread(plan_table, wish, limits_of(request), agents_of(request))


async def open_table(request: Request, plan: TablePlan, name: str = "") -> str:
    """Make a table whose people all sit at this device, and return its path.

    `name` is what the visitor called themselves, if they did.
    """
    here = [n for n, seat in enumerate(plan.seats) if not seat.bot and not seat.open]
    person = await enrol(request, name if len(here) == 1 else "")
    keys = [SeatKey(person, seat, KeyKind.DEVICE) for seat in here]
    if any(seat.open for seat in plan.seats):
        keys.append(SeatKey(person, NO_SEAT, KeyKind.MAKER))
    table = await registry_of(request).create(plan, keys)
    return f"/t/{table.id}"
