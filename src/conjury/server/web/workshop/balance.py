"""The Cards page's routes for measuring a set and searching it for fixes. A run is its asker's."""

import asyncio
import zlib
from dataclasses import asdict
from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse, JSONResponse

from conjury.engine import Json
from conjury.engine.box import Box
from conjury.engine.extras import MissingExtra
from conjury.server.model import compact
from conjury.server.refusal import Refusal
from conjury.server.settings import Limits
from conjury.server.store import balance_runs
from conjury.server.tables.text import one_line
from conjury.server.web.common.context import body_of, check_fields, limits_of, store_of
from conjury.server.web.common.responses import box_of, with_device
from conjury.server.web.common.visitor import enrol, visitor_of
from conjury.server.web.workshop.asked import game_in
from conjury.server.workshop.balance.free_numbers import numbers_by_card
from conjury.server.workshop.balance.queue import BalanceQueue, require_libraries
from conjury.server.workshop.balance.request import (
    BOTS,
    FIX,
    MEASURE,
    MOST_SETS,
    RunRequest,
    choices_of,
)
from conjury.server.workshop.checking import digest_of

router = APIRouter(prefix="/games/{name}/cards")

_FIELDS = ("kind", "source", "sets", "players", "games", "bots", "include", "free")
_LONGEST_SOURCE = 2000
_GAMES_OFFERED = {MEASURE: (2_000, 10_000, 40_000), FIX: (30_000, 100_000, 300_000)}
# A report has its styles inside it, and needs nothing else.
_REPORT_POLICY = (
    "default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'none'; sandbox"
)


def panel_variables(box: Box, limits: Limits) -> Json:
    """For the page's template. `missing` says how to install the libraries, if need be."""
    try:
        require_libraries()
        missing = ""
    except MissingExtra as error:
        missing = str(error)
    most = {MEASURE: max(1, limits.balance_games // 2), FIX: limits.balance_games}  # for two sets
    return {
        "missing": missing,
        "bots": BOTS,
        "most_sets": MOST_SETS,
        "choices": [option for option, _ in choices_of(box)],
        "games": {
            kind: sorted({min(games, most[kind]) for games in offered})
            for kind, offered in _GAMES_OFFERED.items()
        },
    }


@router.get("/runs")
async def list_runs(request: Request) -> Response:
    return JSONResponse(await _statuses(request))


@router.post("/runs")
async def start_run(request: Request) -> Response:
    """`source` is the page's own name for the set, by which it finds the run again."""
    body, asked = await _asked(request)
    limits, source = limits_of(request), one_line(body.get("source", ""), "source", _LONGEST_SOURCE)
    if asked.total_games > limits.balance_games:
        raise Refusal(
            422,
            f"That is {asked.total_games:,} games in all, and this server plays at most "
            f"{limits.balance_games:,} in a run. Choose fewer games, sets or numbers of players.",
        )
    if asked.kind == FIX and not asked.free:
        raise Refusal(422, "No number is left free, so there is nothing to search.")
    digest = digest_of(game_in(request)[1], asked.rows)
    person, stored = await enrol(request), await asyncio.to_thread(lambda: compact(asdict(asked)))
    run = balance_runs.NewRun(person, asked.game, asked.kind, source, digest, stored)
    await store_of(request).run(lambda connection: balance_runs.ask_for(connection, run, limits))
    return with_device(request, JSONResponse(await _statuses(request), 202))


@router.post("/numbers")
async def list_numbers(request: Request) -> Response:
    _, asked = await _asked(request)
    return JSONResponse({"cards": await asyncio.to_thread(numbers_by_card, asked)})


@router.get("/runs/{run_id}")
async def read_result(request: Request) -> Response:
    return Response(await _stored(request, "result"), media_type="application/json")


@router.get("/runs/{run_id}/report")
async def read_report(request: Request) -> Response:
    page = await asyncio.to_thread(zlib.decompress, await _stored(request, "report"))
    return HTMLResponse(page, headers={"content-security-policy": _REPORT_POLICY})


@router.post("/runs/{run_id}/finish")
async def finish_run(request: Request) -> Response:
    """A measurement then reports on the games that it has played."""
    run_id, person = request.path_params["run_id"], visitor_of(request).person
    await store_of(request).run(lambda c: balance_runs.finish_early(c, run_id, person))
    return JSONResponse(await _statuses(request))


@router.post("/runs/{run_id}/remove")
async def remove_run(request: Request) -> Response:
    run_id, person = request.path_params["run_id"], visitor_of(request).person
    await store_of(request).run(lambda connection: balance_runs.remove(connection, run_id, person))
    return JSONResponse(await _statuses(request))


async def _asked(request: Request) -> tuple[Json, RunRequest]:
    (box, _), body = game_in(request), await body_of(request)
    require_libraries()
    check_fields(body, *_FIELDS)
    return body, await asyncio.to_thread(RunRequest.of, box, body)


async def _statuses(request: Request) -> Json:
    queue: BalanceQueue = request.app.state.balance
    return {"runs": await queue.statuses(visitor_of(request).person, box_of(request).name)}


async def _stored(request: Request, column: str) -> Any:
    run_id = request.path_params["run_id"]
    run = await store_of(request).ask(lambda c: balance_runs.read(c, run_id, "asked_by", column))
    if run is None or run.asked_by != visitor_of(request).person or not getattr(run, column):
        raise Refusal(404, "You have no such result here. Only the latest few are kept.")
    return getattr(run, column)
