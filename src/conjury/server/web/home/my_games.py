"""The page "My games": a person's tables and uploads, a page at a time, and removing a table."""

import asyncio
from typing import NamedTuple

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from conjury.engine.checks import whole_number
from conjury.server.refusal import Refusal
from conjury.server.store import uploads
from conjury.server.store.database import Unreachable
from conjury.server.tables.withdrawal import withdraw
from conjury.server.web.common.context import number_in, registry_of, store_of, table_of
from conjury.server.web.common.responses import boxes, page
from conjury.server.web.common.visitor import visitor_of
from conjury.server.web.home.listings import GameLine, table_line, upload_line

router = APIRouter()

PAGE_SIZE = 100
_LAST_PAGE = 1_000_000


class GameList(NamedTuple):
    """One page of the "open", "finished" or "uploaded" games."""

    kind: str
    number: int
    lines: list[GameLine]
    has_more: bool


async def list_games(request: Request, kind: str, number: int, size: int) -> GameList:
    store, owner, skip = store_of(request), visitor_of(request).person, (number - 1) * size
    if kind == "uploaded":
        items = await store.ask(lambda c: uploads.listings(c, owner, skip, size + 1))
        lines = [upload_line(item) for item in items[:size]]
    else:
        items = await asyncio.to_thread(store.listings, owner, kind == "finished", skip, size + 1)
        lines = [await table_line(item, registry_of(request)) for item in items[:size]]
    return GameList(kind, number, lines, len(items) > size)


@router.get("/mine")
async def my_games(request: Request) -> Response:
    lists = []
    for kind in ("open", "finished", "uploaded"):
        number = whole_number(number_in(request, kind) or 1, "The page", 1, _LAST_PAGE)
        lists.append(await list_games(request, kind, number, PAGE_SIZE))
    return page(request, "home/my-games.html", boxes=boxes(), lists=lists)


@router.post("/t/{table_id}/remove")
async def remove(request: Request) -> Response:
    person = visitor_of(request).person
    try:
        table = await table_of(request)
    except Unreachable:
        raise
    except Refusal:  # a damaged table can be removed too
        await store_of(request).drop_keys(
            request.path_params["table_id"], visitor_of(request).person
        )
    else:
        await withdraw(table, person)
    return RedirectResponse("/mine", 303)
