"""A tournament as its players meet it: the standings, playing a game, and leaving."""

from dataclasses import replace
from functools import partial

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse

from conjury.server.model import RatingMode
from conjury.server.refusal import Refusal
from conjury.server.store.league import organising, tournaments
from conjury.server.store.league.tournaments import Fixture, Tournament
from conjury.server.tables import challenges
from conjury.server.tables.plan import HUMAN
from conjury.server.web.common.context import limits_of, registry_of, store_of
from conjury.server.web.common.responses import boxes, plan_for
from conjury.server.web.common.visitor import visitor_of
from conjury.server.web.league.challenging import invite
from conjury.server.web.league.reading import league_page
from conjury.server.web.table.terms import option_terms

router = APIRouter(prefix="/league/tournaments")

_DAY = 86400


async def tournament_of(request: Request) -> Tournament:
    wanted = request.path_params["tournament_id"]
    return await store_of(request).ask(partial(tournaments.read, tournament_id=wanted))


@router.get("")
async def tournaments_page(request: Request) -> Response:
    found = await store_of(request).ask(tournaments.latest)
    return league_page(request, "tournaments.html", tournaments=found)


@router.get("/{tournament_id}")
async def tournament_page(request: Request) -> Response:
    tournament = await tournament_of(request)
    box = boxes().get(tournament.game)
    terms = option_terms(box, tournament.options) if box else []
    return league_page(request, "tournament.html", tournament=tournament, terms=terms)


@router.post("/{tournament_id}/games/{number}")
async def play(request: Request) -> Response:
    """The first of the two to ask challenges the other, and the second thereby accepts."""
    try:
        url = await _table_for(request)
    except organising.FixtureTaken:  # both asked at the same moment
        url = await _table_for(request)
    return JSONResponse({"url": url})


@router.post("/{tournament_id}/leave")
async def leave(request: Request) -> Response:
    wanted, person = request.path_params["tournament_id"], visitor_of(request).person
    await store_of(request).run(partial(organising.leave, tournament_id=wanted, person=person))
    return JSONResponse({})


async def _table_for(request: Request) -> str:
    tournament, person = await tournament_of(request), visitor_of(request).person
    fixture = tournament.fixture(request.path_params["number"])
    if not fixture.is_for(person):
        raise Refusal(403, "That game is for two other players.")
    organising.check_playable(tournament, fixture)
    if fixture.table_id is None:
        return await _new_table(request, tournament, fixture)
    await challenges.accept(await registry_of(request).find(fixture.table_id), person)
    return f"/t/{fixture.table_id}"


async def _new_table(request: Request, tournament: Tournament, fixture: Fixture) -> str:
    pair, clock = (fixture.first, fixture.second), tournament.clock
    wish = {
        "game": tournament.game,
        "options": tournament.options,
        "seats": [HUMAN, HUMAN],
        "names": [entrant.name[: limits_of(request).name_length] for entrant in pair],
        "clock": clock,
        "patient": clock is None,
        "server_passes": clock is None or clock >= _DAY,
        "rating": RatingMode.STRICT,
    }
    plan = await plan_for(request, wish)
    return await invite(
        request,
        replace(plan, setup=replace(plan.setup, tournament=tournament.id)),
        {seat: str(entrant.person) for seat, entrant in enumerate(pair)},
        lambda c, table_id: organising.give_table(c, tournament.id, fixture.number, table_id),
    )
