"""The socket of a table's page, and what the page may ask for over it."""

import asyncio
from collections.abc import Awaitable, Callable
from time import time

from fastapi import APIRouter, WebSocket

from conjury.engine import ConjuryError, Json
from conjury.server.model import ChatLine, KeyKind, MoveOrigin
from conjury.server.rates import Bucket
from conjury.server.refusal import Refusal
from conjury.server.tables import play, seating
from conjury.server.tables.table import Table
from conjury.server.tables.text import one_line
from conjury.server.web.board.offers import hints_for
from conjury.server.web.common.channel import Channel
from conjury.server.web.common.context import device_of, moves_in, ply_in, registry_of, study_of
from conjury.server.web.common.templates import qr_code
from conjury.server.web.table.connection import TablePage

router = APIRouter()


@router.websocket("/t/{table_id}/socket")
async def page_socket(socket: WebSocket) -> None:
    await Channel(socket).serve(_talk)


async def _talk(channel: Channel, table: Table, hello: Json) -> None:
    device = None if hello.get("watch") else device_of(channel.socket)
    page = TablePage(channel, table, device, _prefs_in(hello))
    channel.check_room(table, bool(page.seats))
    table.watch(page)
    try:
        page.send("chat", lines=list(table.chat), fresh=True)
        page.changed()
        if hello.get("arriving"):  # not a socket that came back by itself, with nobody there
            await _answer(page, {"type": "back"})
        while True:
            await _answer(page, await channel.receive())
    finally:
        table.unwatch(page)
        if page.hinting is not None:
            page.hinting.cancel()


async def _answer(page: TablePage, message: Json) -> None:
    try:
        action = _ACTIONS.get(str(message.get("type")))
        if action is None:
            raise Refusal(422, "The server does not know that request. Reload the page.")
        await action(page, message)
    except ConjuryError as error:
        page.send("refused", stale=isinstance(error, play.StalePly), text=str(error))


def _prefs_in(message: Json) -> frozenset[str]:
    prefs = message.get("prefs")
    return frozenset(map(str, prefs)) if isinstance(prefs, list) else frozenset()


def _seat(page: TablePage) -> int:
    """The seat that the page speaks for."""
    if not page.seats:
        raise Refusal(403, "You are watching. Only a player can do that.")
    return next(seat for seat in (page.viewer, page.asked, page.seats[0]) if seat is not None)


def _named_seat(page: TablePage, message: Json) -> int:
    """`_seat`, for what must never fall on the wrong one of several people at a device."""
    seat = _seat(page)
    if len(page.seats) > 1 and not seat == page.viewer == message.get("seat"):
        raise Refusal(409, "The device has changed hands. Do that while your own side is shown.")
    return seat


def _pace_chat(page: TablePage, seat: int) -> None:
    rate = page.channel.limits.chat_per_minute
    if not page.table.chat_rates.setdefault(seat, Bucket(rate / 60, rate)).take():
        raise Refusal(429, f"That is too much chat: the limit is {rate} messages a minute.")


def _device(page: TablePage) -> str:
    if page.device is None:
        raise Refusal(403, "A seat is held by a cookie. Allow cookies for this site, and reload.")
    return page.device


async def _ping(page: TablePage, message: Json) -> None:
    page.send("pong")


async def _move(page: TablePage, message: Json) -> None:
    seat = _seat(page) if page.asked is None else page.asked
    moves = moves_in(message, page.channel.limits)
    how = MoveOrigin.FOLLOW_UP if message.get("automatic") else MoveOrigin.CHOSEN
    await play.make_moves(page.table, seat, ply_in(message), moves, how)


async def _hint(page: TablePage, message: Json) -> None:
    """In a task of its own: while the coach thinks, the player may still move or chat."""
    seat, ply = _seat(page), ply_in(message)

    async def advise() -> None:
        try:
            if seat != page.viewer:
                raise Refusal(409, "Ask for a hint while your own side is shown.")
            hints = await study_of(page.channel.socket).hints.at_table(page.table, seat, ply)
        except ConjuryError as error:
            page.send("hints", ply=ply, hints=[], detail=str(error))
            return
        # They name the seat's cards, and meanwhile the device may have changed hands.
        if (page.table.position.ply, page.viewer) == (ply, seat):
            page.send("hints", ply=ply, hints=hints_for(hints))

    if page.hinting is not None:
        page.hinting.cancel()
    page.hinting = asyncio.create_task(advise())


async def _prefs(page: TablePage, message: Json) -> None:
    page.prefs = _prefs_in(message)
    page.changed()


async def _raise_curtain(page: TablePage, message: Json) -> None:
    if page.asked is not None and page.asked == message.get("seat"):
        page.viewer = page.asked
    page.changed()


async def _take_back(page: TablePage, message: Json) -> None:
    point = page.table.position.take_back_point
    seat = next((seat for seat in page.seats if isinstance(point(seat), int)), _seat(page))
    await play.take_back(page.table, seat, ply_in(message))


async def _resign(page: TablePage, message: Json) -> None:
    await play.resign(page.table, _named_seat(page, message))


async def _chat(page: TablePage, message: Json) -> None:
    seat, table, limits = _seat(page), page.table, page.channel.limits
    text = one_line(message.get("text"), "The message", limits.chat_length)
    _pace_chat(page, seat)
    if text:
        await table.say(ChatLine(seat, table.position.seats[seat].name, text))


async def _join(page: TablePage, message: Json) -> None:
    name = one_line(message.get("name"), "A name", page.channel.limits.name_length)
    await seating.join(page.table, name, _device(page), KeyKind.DEVICE)


async def _leave(page: TablePage, message: Json) -> None:
    await seating.leave(page.table, _seat(page))


async def _fill(page: TablePage, message: Json) -> None:
    _seat(page)
    registry_of(page.channel.socket).check_bot_room()
    await seating.fill_with_bots(page.table, message.get("level"))


async def _link(page: TablePage, message: Json) -> None:
    link = f"{page.link}#{await seating.private_link(page.table, _named_seat(page, message))}"
    page.send("link", link=link, qr=qr_code(link))


async def _claim(page: TablePage, message: Json) -> None:
    await seating.claim(page.table, str(message.get("token")), _device(page))
    await _back(page, message)


async def _step_away(page: TablePage, message: Json) -> None:
    seat = _named_seat(page, message)
    _pace_chat(page, seat)  # it is announced there
    await seating.stand_in(page.table, seat, "stepped away")


async def _back(page: TablePage, message: Json) -> None:
    for seat in page.seats:
        await seating.come_back(page.table, seat)


async def _replace(page: TablePage, message: Json) -> None:
    _seat(page)
    seat, wait = page.table.position.to_move, page.channel.limits.away_seconds
    since = None if seat is None else seating.may_be_replaced_at(page.table, seat)
    if seat is None or since is None or time() < since + wait - 1:  # the page counts whole seconds
        raise Refusal(
            422, f"A bot can stand in only for a player who has been away {wait} seconds."
        )
    await seating.stand_in(page.table, seat, "has left", page.table.position.ply)


async def _rematch(page: TablePage, message: Json) -> None:
    table_id = await registry_of(page.channel.socket).rematch(page.table, _seat(page))
    page.send("go", url=f"/t/{table_id}")


_ACTIONS: dict[str, Callable[[TablePage, Json], Awaitable[None]]] = {
    "ping": _ping,
    "move": _move,
    "hint": _hint,
    "prefs": _prefs,
    "raise-curtain": _raise_curtain,
    "take-back": _take_back,
    "resign": _resign,
    "chat": _chat,
    "join": _join,
    "leave": _leave,
    "fill": _fill,
    "link": _link,
    "claim": _claim,
    "step-away": _step_away,
    "back": _back,
    "replace": _replace,
    "rematch": _rematch,
}
