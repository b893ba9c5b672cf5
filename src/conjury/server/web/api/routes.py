"""The JSON routes, for programs. docs/api.md describes them. They never move for a seat."""

import asyncio
from collections.abc import Sequence
from time import time

from fastapi import APIRouter, Request, Response, WebSocket
from fastapi.responses import JSONResponse

from conjury.engine import Json
from conjury.engine.records import seed_hash
from conjury.server.model import ChatLine, KeyKind, MoveOrigin, SeatKey, compact, digest, new_secret
from conjury.server.refusal import Refusal
from conjury.server.tables import play, seating
from conjury.server.tables.film import Film
from conjury.server.tables.table import Table
from conjury.server.tables.text import one_line
from conjury.server.web.common.channel import Channel
from conjury.server.web.common.context import (
    body_of,
    limits_of,
    moves_in,
    ply_in,
    registry_of,
    study_of,
    table_of,
)
from conjury.server.web.common.responses import plan_for

router = APIRouter(prefix="/api/tables")


def document(table: Table, seat: int | None) -> str:
    """All that one seat may know of a table, as JSON."""
    position, game = table.position, table.loaded.game
    waiting = position.standing.waiting
    is_asked = seat is not None and seat == position.to_move
    facts = {
        "id": table.id,
        "game": game.name,
        "options": game.options,
        "seat": seat,
        "seats": [vars(sitter) for sitter in position.seats],
        "ply": position.ply,
        "to_move": position.to_move,
        "legal_moves": [game.move_name(m) for m in position.state.legal_moves() if is_asked],
        "view": position.state.view(None if waiting else seat),
        "over": position.over,
        "result": position.standing.result,
        "seed_hash": seed_hash(int(table.setup.seed)),
        "seed": table.setup.seed if position.over else None,
        "chosen_seed": table.setup.chosen_seed,
        "hints": table.allows_hints,
        "trouble": position.problem or table.trouble or None,
    }
    return f'{compact(facts)[:-1]},"events":{"[]" if waiting else table.events_text(seat)}}}'


def _answer(table: Table, seat: int | None) -> Response:
    return Response(document(table, seat), media_type="application/json")


def _seat_for(table: Table, token: object) -> int:
    seats = table.seats_of(token, KeyKind.TOKEN) if isinstance(token, str) else []
    if not seats:
        raise Refusal(401, "This token opens no seat at this table.")
    table.last_seen[seats[0]] = time()
    return seats[0]


def _seat(table: Table, request: Request) -> int:
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    if scheme.lower() != "bearer":
        raise Refusal(401, "Send your seat's token as the header Authorization: Bearer TOKEN.")
    return _seat_for(table, token.strip())


@router.post("")
async def create_table(request: Request) -> Response:
    plan = await plan_for(request, await body_of(request))
    tokens = [None if seat.bot or seat.open else new_secret() for seat in plan.seats]
    keys = [SeatKey(digest(token), n, KeyKind.TOKEN) for n, token in enumerate(tokens) if token]
    table = await registry_of(request).create(plan, keys)
    location = {"location": f"/api/tables/{table.id}"}
    return JSONResponse({"id": table.id, "tokens": tokens}, 201, location)


@router.get("/{table_id}")
async def read_table(request: Request) -> Response:
    table = await table_of(request)
    return _answer(table, _seat(table, request) if "authorization" in request.headers else None)


@router.post("/{table_id}/moves")
async def make_moves(request: Request) -> Response:
    table = await table_of(request)
    seat, body = _seat(table, request), await body_of(request)
    await play.make_moves(
        table, seat, ply_in(body), moves_in(body, limits_of(request)), MoveOrigin.CHOSEN
    )
    return _answer(table, seat)


@router.post("/{table_id}/take-back")
async def take_back(request: Request) -> Response:
    table = await table_of(request)
    seat = _seat(table, request)
    await play.take_back(table, seat, ply_in(await body_of(request)))
    return _answer(table, seat)


@router.post("/{table_id}/hints")
async def hints(request: Request) -> Response:
    table = await table_of(request)
    seat, ply = _seat(table, request), ply_in(await body_of(request))
    found = await study_of(request).hints.at_table(table, seat, ply)
    return JSONResponse({"ply": ply, "hints": [hint.to_json() for hint in found]})


@router.post("/{table_id}/resign")
async def resign(request: Request) -> Response:
    table = await table_of(request)
    seat = _seat(table, request)
    await play.resign(table, seat)
    return _answer(table, seat)


@router.post("/{table_id}/seats")
async def join(request: Request) -> Response:
    table, body = await table_of(request), await body_of(request)
    name = one_line(body.get("name", ""), "A name", limits_of(request).name_length)
    token = new_secret()
    seat = await seating.join(table, name, token, KeyKind.TOKEN)
    return JSONResponse({"seat": seat, "token": token}, 201)


@router.get("/{table_id}/record")
async def read_record(request: Request) -> Response:
    table = await table_of(request)
    if not table.position.over:
        raise Refusal(
            409, "The record shows every hand, so it is kept back until the game is over."
        )
    name = {"content-disposition": f'attachment; filename="{table.setup.game}-{table.id}.json"'}
    text = await asyncio.to_thread(lambda: table.record().dumps())
    return Response(text, media_type="application/json", headers=name)


class _Follower:
    """Sends the document whenever it differs from the last one sent."""

    eyes: Sequence[int | None] = ()

    def __init__(self, channel: Channel, table: Table, token: object) -> None:
        self._channel = channel
        self._table = table
        self._sent = ""
        self.seats = [] if token is None else [_seat_for(table, token)]

    def refresh(self) -> None:
        text = document(self._table, self.seats[0] if self.seats else None)
        if text != self._sent:
            self._sent = text
            self._channel.send(text)

    def moved(self, film: Film) -> None:
        self.refresh()

    def changed(self) -> None:
        self.refresh()

    def said(self, lines: Sequence[ChatLine]) -> None:
        """Chat is for the pages."""


async def _follow(channel: Channel, table: Table, hello: Json) -> None:
    follower = _Follower(channel, table, hello.get("token"))
    channel.check_room(table, bool(follower.seats))
    for seat in follower.seats:
        await seating.come_back(table, seat)
    table.watch(follower)
    try:
        follower.refresh()
        while True:
            await channel.receive()
    finally:
        table.unwatch(follower)


@router.websocket("/{table_id}/live")
async def live(socket: WebSocket) -> None:
    await Channel(socket).serve(_follow)
