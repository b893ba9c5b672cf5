"""Replays: their page and what it asks for, and records going up and down."""

import asyncio

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse, RedirectResponse

from conjury.engine import Json
from conjury.server.model import KeyKind, digest, new_secret
from conjury.server.study.archive import is_upload
from conjury.server.study.reel import Reel
from conjury.server.web import replay_showing, showing
from conjury.server.web.chart import chart_of
from conjury.server.web.context import (
    body_of,
    device_of,
    hall_of,
    limits_of,
    number_in,
    reel_of,
    shared_address,
    study_of,
)
from conjury.server.web.guards import read_bytes
from conjury.server.web.replay_showing import Eyes
from conjury.server.web.site import open_table, owner_of, page, with_device
from conjury.server.web.skin import skin_of

router = APIRouter()


async def seat_in(request: Request, reel: Reel) -> int:
    """The seat that the query names, or else the one that this browser played, or a person's."""
    if (named := number_in(request, "seat")) is not None:
        return reel.check_seat(named)
    people = [number for number, seat in enumerate(reel.seats) if seat.bot is None]
    return [*await own_seats(request, reel), *people, 0][0]


async def own_seats(request: Request, reel: Reel) -> list[int]:
    if is_upload(reel.id):
        return []
    table = await hall_of(request).find(reel.id)
    return table.seats_of(device_of(request), KeyKind.DEVICE)


async def _eyes(request: Request) -> Eyes:
    reel = await reel_of(request)
    return Eyes(reel, await seat_in(request, reel), request.query_params.get("open") == "1")


@router.get("/r/{reel_id}")
async def replay_page(request: Request) -> Response:
    eyes = await _eyes(request)
    reel, review = eyes.reel, await study_of(request).reviews.kept(eyes.reel)
    return page(
        request,
        "replay.html",
        reel=reel,
        eyes=eyes,
        at=reel.check_place(number_in(request, "at") or 0),
        box=reel.kit.box,
        aid=skin_of(reel.kit).extra("aid.html"),
        charts=[chart_of(review, seat) for seat in range(len(reel.seats))] if review else [],
        address=shared_address(request),
        is_upload=is_upload(reel.id),
    )


@router.get("/r/{reel_id}/log")
async def log(request: Request) -> Response:
    eyes = await _eyes(request)
    review = await study_of(request).reviews.kept(eyes.reel)
    marks: list[Json] = [
        {"at": mistake.ply, "seat": mistake.seat, "grade": mistake.grade}
        for mistake in (review.mistakes if review else ())
    ]
    lines = await asyncio.to_thread(replay_showing.whole_log, eyes)
    return JSONResponse({"lines": lines, "mistakes": marks})


@router.get("/r/{reel_id}/position")
async def position(request: Request) -> Response:
    eyes, since = await _eyes(request), number_in(request, "since")
    at = eyes.reel.check_place(number_in(request, "at"))
    start = None if since is None else eyes.reel.check_place(since)
    return JSONResponse(await asyncio.to_thread(replay_showing.position, eyes, at, start))


@router.post("/r/{reel_id}/hints")
async def hints(request: Request) -> Response:
    reel, body = await reel_of(request), await body_of(request)
    at = reel.check_place(body.get("at"))
    found = await study_of(request).adviser.in_replay(reel, at)
    return JSONResponse({"seat": reel.state_at(at).to_move(), "hints": showing.hints_for(found)})


@router.post("/r/{reel_id}/tables")
async def play_on(request: Request) -> Response:
    reel, body = await reel_of(request), await body_of(request)
    plan = reel.plan_from(body.get("at"), body.get("seat"), body.get("level", "medium"))
    url, device = await open_table(request, plan)
    return with_device(request, JSONResponse({"url": url}, 201), device)


@router.post("/r/{reel_id}/remove")
async def remove(request: Request) -> Response:
    await study_of(request).archive.remove(request.path_params["reel_id"], owner_of(request))
    return RedirectResponse("/mine", 303)


@router.post("/api/replays")
async def upload(request: Request) -> Response:
    content = await read_bytes(request, limits_of(request).record_bytes, "The record")
    device = device_of(request) or new_secret()
    reel_id = await study_of(request).archive.upload(content, digest(device))
    return with_device(request, JSONResponse({"id": reel_id, "url": f"/r/{reel_id}"}, 201), device)


@router.get("/api/replays/{reel_id}/record")
async def download(request: Request) -> Response:
    reel = await reel_of(request)
    name = {"content-disposition": f'attachment; filename="{reel.record.game}-{reel.id}.json"'}
    text = await asyncio.to_thread(reel.record.dumps)
    return Response(text, media_type="application/json", headers=name)
