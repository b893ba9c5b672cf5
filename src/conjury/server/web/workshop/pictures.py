"""Designers' own pictures. Anyone who is let in and knows one's name may see it."""

import asyncio
from collections.abc import Iterable
from functools import partial

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse

from conjury.cardfiles.looks import ART, UPLOADED_NAME, art_trouble, drawings_in, is_picture_file
from conjury.cardfiles.rows import tidy
from conjury.server.refusal import Refusal
from conjury.server.store import pictures
from conjury.server.web.common.bodies import read_bytes
from conjury.server.web.common.context import body_of, limits_of, store_of, text_in
from conjury.server.web.common.responses import with_device
from conjury.server.web.common.visitor import enrol, visitor_of
from conjury.server.web.workshop.asked import game_in, rows_in
from conjury.server.workshop.picture_queue import PictureQueue
from conjury.server.workshop.pictures import MAX_PICTURE_BYTES, media_type, name_for

router = APIRouter()

_PICTURES = "/games/{name}/cards/pictures"  # the same ones under every game
_MAX_FILE_NAME = 100


async def stored_pictures(request: Request, cells: Iterable[str]) -> dict[str, bytes]:
    """Those that these `art` cells name and this server has."""
    names = set(filter(UPLOADED_NAME.fullmatch, cells))
    return await store_of(request).ask(partial(pictures.read, names=names)) if names else {}


@router.get("/pictures/{name}")
async def show(request: Request) -> Response:
    name = request.path_params["name"]
    if not (found := await stored_pictures(request, [name])):
        raise Refusal(404, "There is no such picture on this server.")
    tag = {"etag": f'"{name}"'}
    if request.headers.get("if-none-match") == tag["etag"]:
        return Response(status_code=304, headers=tag)
    return Response(found[name], media_type=media_type(found[name]), headers=tag)


@router.get(_PICTURES)
async def own(request: Request) -> Response:
    listing = partial(pictures.names_of, person=visitor_of(request).person)
    return JSONResponse({"names": await store_of(request).ask(listing)})


@router.post(_PICTURES)
async def upload(request: Request) -> Response:
    """The body is the file, and the answer has the name to put in an `art` cell."""
    file_name = tidy(request.query_params.get("file", ""))[:_MAX_FILE_NAME] or "picture"
    content = await read_bytes(request, MAX_PICTURE_BYTES, "The picture")
    queue: PictureQueue = request.app.state.picture_queue
    picture = await queue.cleaned(content, file_name)
    name, person, limits = name_for(picture, file_name), await enrol(request), limits_of(request)
    await store_of(request).run(lambda c: pictures.add(c, name, picture, person, limits))
    return with_device(request, JSONResponse({"name": name}, 201))


@router.post(f"{_PICTURES}/remove")
async def remove(request: Request) -> Response:
    name, person = text_in(await body_of(request), "name"), visitor_of(request).person
    await store_of(request).run(lambda connection: pictures.remove(connection, name, person))
    return JSONResponse({})


@router.post(f"{_PICTURES}/missing")
async def missing(request: Request) -> Response:
    """The `files` that the rows name and this server lacks, and the `troubles` of other cells."""
    _, card_format = game_in(request)
    rows, drawings = rows_in(await body_of(request)), drawings_in(card_format.columns)

    def judged() -> dict[str, str]:
        cells = {row.cells.get(ART, "") for row in card_format.open(rows).rows}
        return {art: art_trouble(art, drawings) for art in sorted(cells)}

    troubles = await asyncio.to_thread(judged)
    named = list(filter(is_picture_file, troubles))
    known = await store_of(request).ask(partial(pictures.known, names=named))
    files = [name for name in named if name not in known]
    return JSONResponse({"files": files, "troubles": list(filter(None, troubles.values()))})
