"""Replays: their page and what it asks for, and records going up and down."""

import asyncio

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse, RedirectResponse

from conjury.engine import Json
from conjury.server.study.library import is_upload
from conjury.server.study.replay import ReplayedGame
from conjury.server.threads import in_thread
from conjury.server.web.board.offers import hints_for
from conjury.server.web.board.renderer import renderer_of
from conjury.server.web.common.bodies import declared_length, read_bytes
from conjury.server.web.common.context import (
    agents_of,
    body_of,
    check_fields,
    limits_of,
    number_in,
    registry_of,
    replay_of,
    shared_address,
    study_of,
)
from conjury.server.web.common.responses import (
    open_table,
    page,
    record_download,
    with_device,
)
from conjury.server.web.common.visitor import enrol, visitor_of
from conjury.server.web.replay import messages
from conjury.server.web.replay.messages import Viewpoint
from conjury.server.web.review.chart import chart_of

router = APIRouter()


async def seat_in(request: Request, replay: ReplayedGame) -> int:
    """The seat that the query names, or else the one that this browser played, or a person's."""
    if (named := number_in(request, "seat")) is not None:
        return replay.check_seat(named)
    people = [number for number, seat in enumerate(replay.seats) if seat.bot is None]
    return [*await own_seats(request, replay), *people, 0][0]


async def own_seats(request: Request, replay: ReplayedGame) -> list[int]:
    if is_upload(replay.id):
        return []
    table = await registry_of(request).find(replay.id)
    return table.seats_held_by(visitor_of(request).person)


async def _viewpoint(request: Request) -> Viewpoint:
    replay = await replay_of(request)
    return Viewpoint(
        replay, await seat_in(request, replay), request.query_params.get("open") == "1"
    )


@router.get("/r/{replay_id}")
async def replay_page(request: Request) -> Response:
    viewpoint = await _viewpoint(request)
    replay, review = viewpoint.replay, await study_of(request).reviews.kept(viewpoint.replay)
    return page(
        request,
        "replay/page.html",
        replay=replay,
        viewpoint=viewpoint,
        at=replay.check_place(number_in(request, "at") or 0),
        box=replay.loaded.box,
        aid=renderer_of(replay.loaded).extra("aid.html"),
        charts=[chart_of(review, seat) for seat in range(len(replay.seats))] if review else [],
        agents=agents_of(request).names(replay.loaded.box.name),
        address=shared_address(request),
        is_upload=is_upload(replay.id),
    )


@router.get("/r/{replay_id}/log")
async def log(request: Request) -> Response:
    viewpoint = await _viewpoint(request)
    review = await study_of(request).reviews.kept(viewpoint.replay)
    marks: list[Json] = [
        {"at": mistake.ply, "seat": mistake.seat, "grade": mistake.grade}
        for mistake in (review.mistakes if review else ())
    ]
    return await in_thread(
        lambda: JSONResponse({"lines": messages.whole_log(viewpoint), "mistakes": marks}),
        viewpoint.replay.size,
    )


@router.get("/r/{replay_id}/position")
async def position(request: Request) -> Response:
    viewpoint, since = await _viewpoint(request), number_in(request, "since")
    at = viewpoint.replay.check_place(number_in(request, "at"))
    start = None if since is None else viewpoint.replay.check_place(since)
    return JSONResponse(await asyncio.to_thread(messages.position, viewpoint, at, start))


@router.post("/r/{replay_id}/hints")
async def hints(request: Request) -> Response:
    replay, body = await replay_of(request), await body_of(request)
    at = replay.check_place(body.get("at"))
    found = await study_of(request).hints.in_replay(replay, at)
    return JSONResponse({"seat": replay.state_at(at).to_move(), "hints": hints_for(found)})


@router.post("/r/{replay_id}/tables")
async def play_on(request: Request) -> Response:
    replay, body = await replay_of(request), await body_of(request)
    check_fields(body, "at", "seat", "level")
    agents = agents_of(request).names(replay.loaded.box.name)
    plan = replay.plan_from(body.get("at"), body.get("seat"), body.get("level", "medium"), agents)
    url = await open_table(request, plan)
    return with_device(request, JSONResponse({"url": url}, 201))


@router.post("/r/{replay_id}/remove")
async def remove(request: Request) -> Response:
    upload_id, person = request.path_params["replay_id"], visitor_of(request).person
    await study_of(request).library.remove(upload_id, person)
    return RedirectResponse("/mine", 303)


@router.post("/api/replays")
async def upload(request: Request) -> Response:
    library = study_of(request).library
    async with library.room_for_upload(declared_length(request)):
        content = await read_bytes(request, limits_of(request).record_bytes, "The record")
        replay_id = await library.upload(content, visitor_of(request).person)
    await enrol(request)
    return with_device(request, JSONResponse({"id": replay_id, "url": f"/r/{replay_id}"}, 201))


@router.get("/api/replays/{replay_id}/record")
async def download(request: Request) -> Response:
    replay = await replay_of(request)
    text = await in_thread(replay.record.dumps, replay.size)
    return record_download(text, f"{replay.record.game}-{replay.id}")
