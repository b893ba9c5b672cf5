"""Printing from the Cards page. Each route takes the print dialog's form."""

import asyncio
from collections import Counter
from collections.abc import Coroutine
from dataclasses import replace
from urllib.parse import parse_qs

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse, JSONResponse
from starlette.requests import ClientDisconnect

from conjury.cardfiles.looks import ART
from conjury.engine.extras import MissingExtra
from conjury.engine.wording import unknown
from conjury.server.refusal import Refusal
from conjury.server.web.common.bodies import parse_object, read_bytes
from conjury.server.web.common.context import limits_of
from conjury.server.web.common.visitor import visitor_of
from conjury.server.web.workshop.asked import game_in, rows_in
from conjury.server.web.workshop.pictures import stored_pictures
from conjury.server.workshop.printing import DECK_SHEETS, IMAGES, PDF
from conjury.server.workshop.printing.chromium import check_installed
from conjury.server.workshop.printing.layout import PAPERS, layout_for
from conjury.server.workshop.printing.printer import Printer, PrintRequest
from conjury.server.workshop.printing.sheets import linked_sheets

router = APIRouter(prefix="/games/{name}/cards/print")

_MEDIA_TYPES = {PDF: "application/pdf", IMAGES: "application/zip", DECK_SHEETS: "application/zip"}


async def _asked(request: Request) -> PrintRequest:
    box, _ = game_in(request)
    body = await read_bytes(request, limits_of(request).body_bytes)
    form = {key: values[0] for key, values in parse_qs(body.decode(errors="replace")).items()}
    chosen = parse_object(form.get("set", ""), "The set")
    left_out = chosen.get("left_out", [])
    if not isinstance(left_out, list):
        raise Refusal(422, '"left_out" must be a list of the names of groups.')
    switches = ("bleed" in form, "backs" in form, "plain" in form)
    return PrintRequest(box.name, rows_in(chosen), form.get("paper", "a4"), *switches, left_out)


@router.post("")
async def show_sheets(request: Request) -> Response:
    """The browser opens them in a tab of their own."""
    asked = await _asked(request)
    return HTMLResponse(await asyncio.to_thread(lambda: linked_sheets(asked.order())))


@router.post("/contents")
async def contents(request: Request) -> Response:
    """The cards in each group, those on a sheet without and with bleed, and what is missing."""
    groups: Counter[str] = Counter()
    for design in (await asyncio.to_thread((await _asked(request)).order)).designs:
        groups[design.group] += design.copies
    fitting = {name: [layout_for(name, bleed).cards for bleed in (False, True)] for name in PAPERS}
    missing = ""
    try:
        check_installed()
    except MissingExtra as error:
        missing = str(error)
    return JSONResponse({"groups": list(groups.items()), "fitting": fitting, "missing": missing})


@router.post("/file")
async def make_file(request: Request) -> Response:
    ending = request.query_params.get("ending", PDF)
    if ending not in _MEDIA_TYPES:
        raise Refusal(422, unknown(ending, "a format", _MEDIA_TYPES))
    asked = await _asked(request)
    order = await asyncio.to_thread(asked.order)
    cells = [] if asked.plain else [design.looks.get(ART, "") for design in order.designs]
    asked = replace(asked, pictures=await stored_pictures(request, cells))
    printer: Printer = request.app.state.printer
    rendering = printer.render(asked, ending, order.cards, visitor_of(request).person)
    return Response(await _while_wanted(request, rendering), media_type=_MEDIA_TYPES[ending])


async def _while_wanted(request: Request, rendering: Coroutine[None, None, bytes]) -> bytes:
    """The work stops if the browser hangs up, which is all that can follow a request's body."""
    work, hanging_up = asyncio.create_task(rendering), asyncio.ensure_future(request.receive())
    try:
        await asyncio.wait([work, hanging_up], return_when=asyncio.FIRST_COMPLETED)
        if not work.done():
            raise ClientDisconnect
        return work.result()
    finally:
        work.cancel()
        hanging_up.cancel()
