"""The host's pages. The gate lets only a host's device reach a path under /host."""

import asyncio
from collections.abc import Callable
from functools import partial

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse
from sqlalchemy import Connection

from conjury.engine.checks import whole_number
from conjury.server.refusal import Refusal
from conjury.server.store import pictures, removal, saved_sets, uploads
from conjury.server.store.people import moderation, overview, passphrase, profiles
from conjury.server.store.people.codes import CodeKind
from conjury.server.store.people.overview import Selection
from conjury.server.store.people.profiles import Person
from conjury.server.tables.text import one_line
from conjury.server.web.common.context import body_of, limits_of, number_in, store_of, text_in
from conjury.server.web.common.responses import boxes, page
from conjury.server.web.people.handing_out import code_panel

router = APIRouter(prefix="/host")

_PAGE_SIZE = 50
_LAST_PAGE = 1_000_000


@router.get("")
async def front_page(request: Request) -> Response:
    has_passphrase = await store_of(request).ask(passphrase.read) is not None
    return page(
        request,
        "host/door.html",
        has_passphrase=has_passphrase,
        shortest=passphrase.SHORTEST,
        just_set="set" in request.query_params,
    )


@router.get("/lists/{kind}")
async def list_page(request: Request) -> Response:
    kind, handle = request.path_params["kind"], request.query_params.get("person")
    if kind not in overview.LISTS:
        raise Refusal(404, "There is nothing at this address.")
    number = whole_number(number_in(request, "page") or 1, "The page", 1, _LAST_PAGE)
    whose = await _person(request, handle) if handle else None
    part = Selection((number - 1) * _PAGE_SIZE, _PAGE_SIZE + 1, whose.id if whose else None)
    items = await store_of(request).ask(lambda connection: overview.LISTS[kind](connection, part))
    return page(
        request,
        f"host/{kind}.html",
        items=items[:_PAGE_SIZE],
        has_more=len(items) > _PAGE_SIZE,
        number=number,
        whose=whose,
        boxes=boxes(),
    )


@router.get("/people/{handle}")
async def person_page(request: Request) -> Response:
    part = Selection(person=(await _person(request)).id)
    found = await store_of(request).ask(partial(overview.list_people, part=part))
    return page(request, "host/person.html", item=found[0])


@router.post("/passphrase")
async def set_passphrase(request: Request) -> Response:
    body = await body_of(request)
    hashed = await asyncio.to_thread(passphrase.hashed, text_in(body, "passphrase"))
    everyone = body.get("ask_everyone") == "yes"
    await store_of(request).run(lambda c: moderation.set_passphrase(c, hashed, everyone))
    return JSONResponse({"url": "/host?set"})


@router.post("/passphrase/remove")
async def remove_passphrase(request: Request) -> Response:
    return await _do(request, lambda connection: moderation.set_passphrase(connection, None))


@router.post("/people/{handle}/name")
async def rename(request: Request) -> Response:
    name = one_line((await body_of(request)).get("name"), "A name", limits_of(request).name_length)
    return await _do(request, partial(moderation.rename, person=await _person(request), name=name))


@router.post("/people/{handle}/bar")
async def bar(request: Request) -> Response:
    person = await _person(request)
    return await _do(request, partial(moderation.set_barred, person=person, barred=True))


@router.post("/people/{handle}/unbar")
async def unbar(request: Request) -> Response:
    person = await _person(request)
    return await _do(request, partial(moderation.set_barred, person=person, barred=False))


@router.post("/people/{handle}/give-back")
async def give_back(request: Request) -> Response:
    person, sign_out = await _person(request), (await body_of(request)).get("sign_out") == "yes"
    code = await store_of(request).run(lambda c: moderation.give_back(c, person, sign_out))
    return code_panel(request, CodeKind.RESCUE, code)


@router.post("/tables/{table_id}/remove")
async def remove_table(request: Request) -> Response:
    table_id = request.path_params["table_id"]
    return await _do(request, partial(removal.remove_table, table_id=table_id))


@router.post("/chat/{line}/remove")
async def remove_chat_line(request: Request) -> Response:
    text = request.path_params["line"]
    line = int(text) if text.isdecimal() and len(text) < 10 else 0
    return await _do(request, partial(removal.remove_chat_line, line=line))


@router.post("/uploads/{replay_id}/remove")
async def remove_upload(request: Request) -> Response:
    return await _do(request, partial(uploads.delete, upload_id=request.path_params["replay_id"]))


@router.post("/sets/remove")
async def remove_set(request: Request) -> Response:
    body = await body_of(request)
    game, name = text_in(body, "game"), text_in(body, "name")
    return await _do(request, partial(saved_sets.delete, game=game, name=name))


@router.post("/pictures/remove")
async def remove_picture(request: Request) -> Response:
    return await _do(
        request, partial(pictures.delete, name=text_in(await body_of(request), "name"))
    )


async def _person(request: Request, handle: str | None = None) -> Person:
    handle = handle or request.path_params["handle"]
    return await store_of(request).ask(partial(profiles.by_handle, handle=handle))


async def _do(request: Request, work: Callable[[Connection], object]) -> Response:
    await store_of(request).run(work)
    return JSONResponse({})
