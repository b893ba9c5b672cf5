"""What the site's pages share: the device's cookie, the games, and a table for this device."""

import logging

from fastapi import Request, Response
from fastapi.responses import HTMLResponse
from starlette.requests import HTTPConnection

from conjury.engine import ConjuryError
from conjury.engine.box import Box
from conjury.engine.catalog import find_box, game_names
from conjury.server.model import Key, KeyKind, digest, new_secret
from conjury.server.refusal import Refusal
from conjury.server.tables.plan import Plan
from conjury.server.web.context import DEVICE_COOKIE, device_of, hall_of, limits_of
from conjury.server.web.templates import render

log = logging.getLogger("conjury")

_COOKIE_SECONDS = 400 * 24 * 3600  # the most that browsers allow; each visit renews it


def with_device(request: Request, response: Response, device: str | None = None) -> Response:
    response.set_cookie(
        DEVICE_COOKIE,
        device or device_of(request) or new_secret(),
        max_age=_COOKIE_SECONDS,
        httponly=True,
        samesite="lax",
        secure=request.url.is_secure,
    )
    return response


def page(request: Request, template: str, **variables: object) -> Response:
    html = render(template, limits=limits_of(request), **variables)
    return with_device(request, HTMLResponse(html))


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


async def open_table(request: Request, plan: Plan) -> tuple[str, str]:
    """Make a table whose people all sit at this device. Returns its path and the device."""
    device = device_of(request) or new_secret()
    here = [n for n, seat in enumerate(plan.seats) if not seat.bot and not seat.open]
    keys = [Key(digest(device), seat, KeyKind.DEVICE) for seat in here]
    table = await hall_of(request).create(plan, keys)
    return f"/t/{table.id}", device
