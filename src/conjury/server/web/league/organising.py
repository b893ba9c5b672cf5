"""The host's side of tournaments. The gate lets only a host's device reach a path under /host."""

import asyncio
import secrets
from collections.abc import Callable
from functools import partial
from random import SystemRandom

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse
from sqlalchemy import Connection

from conjury.engine import Json
from conjury.engine.box import Box
from conjury.engine.catalog import find_box
from conjury.engine.checks import whole_number
from conjury.engine.core.rng import seeded
from conjury.engine.wording import unknown
from conjury.server.notifications.message import Notification
from conjury.server.refusal import Refusal
from conjury.server.store.league import history, organising, tournaments
from conjury.server.store.league.tournaments import RULINGS
from conjury.server.store.people import profiles
from conjury.server.tables.plan import LONGEST_CLOCK, SHORTEST_CLOCK, loaded_for
from conjury.server.tables.text import one_line
from conjury.server.web.common.context import body_of, store_of, text_in
from conjury.server.web.common.responses import shelf
from conjury.server.web.common.visitor import visitor_of
from conjury.server.web.home import choices
from conjury.server.web.league.reading import league_page

router = APIRouter(prefix="/host/tournaments")

_NAME_LENGTH = 60
_ENTRANT = "entrant-"  # a ticked box's field is this and a handle


@router.get("")
async def organiser_page(request: Request) -> Response:
    store = store_of(request)
    return league_page(
        request,
        "organiser.html",
        members=await store.ask(history.members),
        tournaments=await store.ask(tournaments.latest),
        shelf=[box for box in shelf() if box.players.low <= 2 <= box.players.high],
        name_length=_NAME_LENGTH,
    )


@router.post("")
async def create(request: Request) -> Response:
    form = await body_of(request)
    name = one_line(form.get("name"), "A tournament's name", _NAME_LENGTH)
    if not name:
        raise Refusal(422, "Give the tournament a name.")
    game, _, preset = text_in(form, "game").partition("/")
    box = find_box(game)
    loaded = await asyncio.to_thread(lambda: loaded_for(box.name, _options(box, preset), 2))
    clock = _number(form.get("clock"), "The clock, in seconds,", SHORTEST_CLOCK, LONGEST_CLOCK)
    handles = [field.removeprefix(_ENTRANT) for field in form if field.startswith(_ENTRANT)]
    SystemRandom().shuffle(handles)  # the draw
    made = await store_of(request).run(
        partial(
            organising.create,
            name=name,
            game=box.name,
            options=loaded.game.options,
            clock=clock,
            cycles=_number(form.get("cycles"), "The games for each pair", 1, 2) or 1,
            handles=handles,
        )
    )
    path = f"/league/tournaments/{made}"
    notification = Notification(
        f"A tournament in {box.title}", f"The host has entered you in {name}.", path
    )
    tournament = await store_of(request).ask(partial(tournaments.read, tournament_id=made))
    for entrant in tournament.entrants:
        if entrant.person not in (None, visitor_of(request).person):
            request.app.state.notifier.tell(entrant.person, notification)
    return JSONResponse({"url": path}, 201)


@router.post("/{tournament_id}/ruling")
async def rule(request: Request) -> Response:
    form = await body_of(request)
    ruling, number = text_in(form, "ruling"), text_in(form, "game")
    if ruling and ruling not in RULINGS:
        raise Refusal(422, unknown(ruling, "a ruling", list(RULINGS)))
    return await _do(request, partial(organising.rule, number=number, ruling=ruling or None))


@router.post("/{tournament_id}/withdraw")
async def withdraw_entrant(request: Request) -> Response:
    handle = text_in(await body_of(request), "handle")
    person = await store_of(request).ask(partial(profiles.by_handle, handle=handle))
    return await _do(request, partial(organising.leave, person=person.id))


@router.post("/{tournament_id}/close")
async def close(request: Request) -> Response:
    return await _do(request, organising.close)


@router.post("/{tournament_id}/remove")
async def remove(request: Request) -> Response:
    await _do(request, organising.delete)
    return JSONResponse({"url": "/host/tournaments"})


def _options(box: Box, preset: str) -> Json:
    """A preset that draws lots is drawn once, so that every game has the same mix."""
    number = _number(preset, "The preset", 0, len(box.presets) - 1)
    if number is None:
        return box.for_people({})
    seed = secrets.randbits(32)
    options = box.for_people({"players": 2, **box.presets[number].options(2, seeded(seed))})
    return options | choices.drawn(box, {"preset": number, "preset_seed": seed}, options)


def _number(value: object, what: str, least: int, most: int) -> int | None:
    """A form sends its numbers as text, and nothing as an empty one."""
    if isinstance(value, str) and value.isdecimal() and len(value) < 12:
        value = int(value)
    return None if value in (None, "") else whole_number(value, what, least, most)


async def _do(request: Request, work: Callable[[Connection, str], None]) -> Response:
    wanted = request.path_params["tournament_id"]
    await store_of(request).run(lambda connection: work(connection, wanted))
    return JSONResponse({})
