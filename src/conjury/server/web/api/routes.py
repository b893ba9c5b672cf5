"""The JSON routes, for programs. docs/api.md describes them. They never move for a seat."""

from collections.abc import Sequence

from fastapi import APIRouter, Request, Response, WebSocket
from fastapi.responses import JSONResponse
from starlette.requests import HTTPConnection

from conjury.engine import Json
from conjury.engine.wording import quoted
from conjury.server.model import NO_SEAT, ChatLine, KeyKind, MoveOrigin, SeatKey, digest, new_secret
from conjury.server.refusal import Refusal
from conjury.server.study.library import stored_size
from conjury.server.tables import play, seating
from conjury.server.tables.animation import Animation
from conjury.server.tables.table import Table
from conjury.server.tables.text import one_line
from conjury.server.threads import in_thread
from conjury.server.web.api.document import document, facts_of
from conjury.server.web.common.channel import Channel
from conjury.server.web.common.context import (
    body_of,
    check_fields,
    limits_of,
    moves_in,
    ply_in,
    registry_of,
    study_of,
    table_of,
)
from conjury.server.web.common.responses import plan_for, record_download
from conjury.server.web.people.admission import NEEDS_PASSPHRASE

router = APIRouter(prefix="/api/tables")


async def _answer(request: Request, table: Table, seat: int | None) -> Response:
    facts = facts_of(table, seat, _wants_observation(request))
    return Response(await document(table, seat, facts), media_type="application/json")


def _wants_observation(connection: HTTPConnection) -> bool:
    wish = connection.query_params.get("observation", "false").lower()
    if wish not in ("true", "1", "false", "0"):
        raise Refusal(422, f'"observation" must be true or false, not {quoted(wish)}.')
    return wish in ("true", "1")


def _seat_for(table: Table, token: object) -> int:
    seats = table.seats_of(token, KeyKind.TOKEN) if isinstance(token, str) else []
    if not seats:
        raise Refusal(401, "This token opens no seat at this table.")
    table.note_request(seats[0])
    return seats[0]


def _token(request: Request) -> str | None:
    """Any other kind of authorization, such as a Basic password, is meant for a proxy."""
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    return request.headers.get("seat-token", token.strip() if scheme.lower() == "bearer" else None)


def _seat(table: Table, request: Request) -> int:
    token = _token(request)
    if token is None:
        raise Refusal(
            401,
            "Send your seat's token as the header Authorization: Bearer TOKEN or, if a proxy needs "
            "that header for its password, as Seat-Token: TOKEN.",
        )
    return _seat_for(table, token)


async def _table_for(request: Request) -> Table:
    """The gate lets a stranger come this far, since a seat's token stands for the passphrase."""
    _wants_observation(request)  # a bad value is refused before anything changes
    if not request.state.needs_token:
        return await table_of(request)
    if _token(request) is None:
        raise Refusal(401, NEEDS_PASSPHRASE)
    table = await table_of(request)
    _seat(table, request)
    return table


@router.post("")
async def create_table(request: Request) -> Response:
    plan = await plan_for(request, await body_of(request))
    tokens = [None if seat.bot or seat.open else new_secret() for seat in plan.seats]
    keys = [SeatKey(digest(token), n, KeyKind.TOKEN) for n, token in enumerate(tokens) if token]
    if any(seat.open for seat in plan.seats):
        keys += [SeatKey(digest(token), NO_SEAT, KeyKind.MAKER) for token in tokens if token]
    table = await registry_of(request).create(plan, keys)
    location = {"location": f"/api/tables/{table.id}"}
    return JSONResponse({"id": table.id, "tokens": tokens}, 201, location)


@router.get("/{table_id}")
async def read_table(request: Request) -> Response:
    table = await _table_for(request)
    return await _answer(request, table, None if _token(request) is None else _seat(table, request))


@router.post("/{table_id}/moves")
async def make_moves(request: Request) -> Response:
    table = await _table_for(request)
    seat, body = _seat(table, request), await body_of(request)
    await play.make_moves(
        table, seat, ply_in(body), moves_in(body, limits_of(request)), MoveOrigin.CHOSEN
    )
    return await _answer(request, table, seat)


@router.post("/{table_id}/take-back")
async def take_back(request: Request) -> Response:
    table = await _table_for(request)
    seat = _seat(table, request)
    await play.take_back(table, seat, ply_in(await body_of(request)))
    return await _answer(request, table, seat)


@router.post("/{table_id}/hints")
async def hints(request: Request) -> Response:
    table = await _table_for(request)
    seat, ply = _seat(table, request), ply_in(await body_of(request))
    found = await study_of(request).hints.at_table(table, seat, ply)
    return JSONResponse({"ply": ply, "hints": [hint.to_json() for hint in found]})


@router.post("/{table_id}/resign")
async def resign(request: Request) -> Response:
    table = await _table_for(request)
    seat = _seat(table, request)
    await play.resign(table, seat)
    return await _answer(request, table, seat)


@router.post("/{table_id}/seats")
async def join(request: Request) -> Response:
    table, body = await table_of(request), await body_of(request)
    check_fields(body, "name")
    name = one_line(body.get("name", ""), "A name", limits_of(request).name_length)
    token = new_secret()
    seat = await seating.join(table, name, digest(token), KeyKind.TOKEN)
    return JSONResponse({"seat": seat, "token": token}, 201)


@router.post("/{table_id}/free-seat")
async def free_seat(request: Request) -> Response:
    table = await _table_for(request)
    own, number = _seat(table, request), (await body_of(request)).get("seat")
    await seating.free(table, number, digest(str(_token(request))))
    return await _answer(request, table, None if number == own else own)


@router.get("/{table_id}/record")
async def read_record(request: Request) -> Response:
    table = await _table_for(request)
    if not table.position.over:
        raise Refusal(
            409, "The record shows every hand, so it is kept back until the game is over."
        )
    text = await in_thread(lambda: table.record().dumps(), stored_size(table))
    return record_download(text, f"{table.setup.game}-{table.id}")


class _Follower:
    """Sends the document when it changes. A client that is slow to read skips to the latest."""

    viewers: Sequence[int | None] = ()

    def __init__(self, channel: Channel, table: Table, token: object) -> None:
        self._channel = channel
        self._table = table
        self._sent = ""
        self._token = token
        self._observed = _wants_observation(channel.socket)
        self.seats = [] if token is None else [_seat_for(table, token)]

    def refresh(self) -> None:
        self._channel.send_latest(self._next_document)

    async def _next_document(self) -> str | None:
        seat = self.seats[0] if self.seats else None
        before, self._sent = self._sent, facts_of(self._table, seat, self._observed)
        return None if self._sent == before else await document(self._table, seat, self._sent)

    def moved(self, animation: Animation) -> None:
        self.refresh()

    def changed(self) -> None:
        if self.seats and not self._table.seats_of(str(self._token), KeyKind.TOKEN):
            self.seats = []  # or it would be shown the hand of whoever sits there next
            self._channel.close(Refusal(401, "This token no longer opens a seat at this table."))
        self.refresh()

    def said(self, lines: Sequence[ChatLine], fresh: bool = False) -> None:
        """Chat is for the pages."""

    def dismiss(self, why: Refusal) -> None:
        self._channel.close(why)


async def _follow(channel: Channel, table: Table, hello: Json) -> None:
    follower, state = _Follower(channel, table, hello.get("token")), channel.socket.state
    state.has_token = bool(follower.seats)
    if state.needs_token and not state.has_token:
        raise Refusal(401, NEEDS_PASSPHRASE)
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
