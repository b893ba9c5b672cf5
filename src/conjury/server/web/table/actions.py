"""What a table's page may ask for over its socket."""

import asyncio
from collections.abc import Awaitable, Callable
from time import time

from conjury.engine import ConjuryError, Json
from conjury.server.model import KeyKind, MoveOrigin
from conjury.server.refusal import Refusal
from conjury.server.tables import passing, play, rematch, seating
from conjury.server.tables.table import Table
from conjury.server.tables.text import one_line
from conjury.server.web.board.offers import hints_for
from conjury.server.web.common.context import agents_of, moves_in, ply_in, registry_of, study_of
from conjury.server.web.common.templates import qr_code
from conjury.server.web.common.visitor import enrol
from conjury.server.web.table.connection import TablePage

_MOST_PREFS = 100
_LONGEST_PREF = 60


async def answer(page: TablePage, message: Json) -> None:
    kind = str(message.get("type"))
    try:
        if kind not in _ACTIONS:
            raise Refusal(422, "The server does not know that request. Reload the page.")
        await _ACTIONS[kind](page, message)
    except ConjuryError as error:
        page.send("refused", stale=isinstance(error, play.StalePly), text=str(error))


def prefs_in(message: Json) -> frozenset[str]:
    """They may be stored, so more or longer ones than any board has are left out."""
    prefs = message.get("prefs")
    names = map(str, prefs[:_MOST_PREFS]) if isinstance(prefs, list) else ()
    return frozenset(name for name in names if len(name) <= _LONGEST_PREF)


def _seat(page: TablePage) -> int:
    """The seat that the page speaks for."""
    if not page.seats:
        raise Refusal(403, "You are watching. Only a player can do that.")
    return page.curtain.speaker


def _shown_seat(page: TablePage, message: Json) -> int:
    """`_seat`, for what must never fall on the wrong one of several people at a device."""
    seat, shared = _seat(page), len(page.seats) > 1
    if message.get("seat", None if shared else seat) != seat or (shared and seat != page.viewer):
        raise Refusal(409, "The device has changed hands. Do that while your own side is shown.")
    return seat


def _named_seat(page: TablePage, message: Json) -> int | None:
    """The seat that a message names, if the device holds it."""
    return next((seat for seat in page.seats if seat == message.get("seat")), None)


async def _pace_chat(page: TablePage, seat: int) -> None:
    rate = page.channel.limits.chat_per_minute
    if not await page.table.store.allows(f"chat {page.table.id} {seat}", rate):
        raise Refusal(429, f"That is too much chat: the limit is {rate} messages a minute.")


def _person(page: TablePage) -> str:
    if page.person is None:
        raise Refusal(403, "A seat is held by a cookie. Allow cookies for this site, and reload.")
    return page.person


async def _ping(page: TablePage, message: Json) -> None:
    page.send("pong")


async def _move(page: TablePage, message: Json) -> None:
    seat, moves = _seat(page), moves_in(message, page.channel.limits)
    origin = MoveOrigin.FOLLOW_UP if message.get("automatic") else MoveOrigin.CHOSEN
    await play.make_moves(page.table, seat, ply_in(message), moves, origin)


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
    if (prefs := prefs_in(message)) != page.prefs:
        page.prefs = prefs
        page.changed()
    await passing.keep_prefs(page.table, page.seats, prefs)


async def _keep_passing(page: TablePage, message: Json) -> None:
    await passing.pass_until_turn(page.table, _shown_seat(page, message), bool(message.get("on")))


async def _raise_curtain(page: TablePage, message: Json) -> None:
    if (seat := _named_seat(page, message)) is not None:
        page.curtain.show(seat)
        await seating.uncurtain(page.table, seat)
    page.changed()


async def _lower_curtain(page: TablePage, message: Json) -> None:
    page.curtain.show(None)
    page.changed()


async def _take_back(page: TablePage, message: Json) -> None:
    """Behind the curtain, the button names the player whose move it undoes."""
    seat = _named_seat(page, message) if page.viewer is None else None
    if seat is None:
        seat = _shown_seat(page, {"seat": page.viewer} | message)
    await play.take_back(page.table, seat, ply_in(message))


async def _resign(page: TablePage, message: Json) -> None:
    await play.resign(page.table, _shown_seat(page, message))


async def _chat(page: TablePage, message: Json) -> None:
    seat, table, limits = _seat(page), page.table, page.channel.limits
    text = one_line(message.get("text"), "The message", limits.chat_length)
    await _pace_chat(page, seat)
    if text:
        await play.say(table, seat, text)
    page.send("said")


async def _join(page: TablePage, message: Json) -> None:
    name = one_line(message.get("name"), "A name", page.channel.limits.name_length)
    person = _person(page)
    await enrol(page.channel.socket, name)
    await seating.join(page.table, name, person, KeyKind.DEVICE)
    await passing.keep_prefs(page.table, page.seats, page.prefs)


async def _leave(page: TablePage, message: Json) -> None:
    named = _named_seat(page, message)
    await seating.leave(page.table, _seat(page) if named is None else named)


async def _free(page: TablePage, message: Json) -> None:
    await seating.free(page.table, message.get("seat"), page.person, message.get("player"))


async def _list(page: TablePage, message: Json) -> None:
    await seating.set_listed(page.table, page.person, True)


async def _unlist(page: TablePage, message: Json) -> None:
    await seating.set_listed(page.table, page.person, False)


async def _fill(page: TablePage, message: Json) -> None:
    _seat(page)
    registry_of(page.channel.socket).check_bot_room()
    agents = agents_of(page.channel.socket).names(page.table.setup.game)
    await seating.fill_with_bots(page.table, message.get("level"), agents)


async def _link(page: TablePage, message: Json) -> None:
    link = f"{page.link}#{await seating.private_link(page.table, _shown_seat(page, message))}"
    page.send("link", link=link, qr=qr_code(link))


async def _claim(page: TablePage, message: Json) -> None:
    registry, token = registry_of(page.channel.socket), str(message.get("token"))
    person = _person(page)
    await enrol(page.channel.socket)
    await rematch.move_seat(registry, page.table, token, person)
    await passing.keep_prefs(page.table, page.seats, page.prefs)
    await _back(page, message)


async def _step_away(page: TablePage, message: Json) -> None:
    seat = _shown_seat(page, message)
    await _pace_chat(page, seat)  # it is announced there
    await seating.stand_in(page.table, seat, "stepped away")


async def _back(page: TablePage, message: Json) -> None:
    for seat in page.seats:
        await seating.come_back(page.table, seat)


async def _replace(page: TablePage, message: Json) -> None:
    _seat(page)
    table, limits = page.table, page.channel.limits
    seat, when = table.awaited, seating.may_be_replaced_at(table, limits)
    if seat is None or when is None or time() < when - 1:  # the page counts whole seconds
        wait = limits.away_seconds
        raise Refusal(
            422, f"A bot can stand in only for a player who has been away {wait} seconds."
        )
    await seating.stand_in(table, seat, "has left", table.position.ply)


async def _finished_table(page: TablePage) -> Table:
    """A rematch is answered at the game before it, or in its own lobby."""
    _seat(page)
    table = page.table
    if table.position.standing.waiting and table.setup.rematch_of is not None:
        return await registry_of(page.channel.socket).find(table.setup.rematch_of)
    return table


async def _rematch(page: TablePage, message: Json) -> None:
    registry = registry_of(page.channel.socket)
    table = await rematch.accept(registry, await _finished_table(page), _person(page))
    if table is not page.table:
        page.send("go", url=f"/t/{table.id}")


async def _decline(page: TablePage, message: Json) -> None:
    registry = registry_of(page.channel.socket)
    await rematch.decline(registry, await _finished_table(page), _person(page))


_ACTIONS: dict[str, Callable[[TablePage, Json], Awaitable[None]]] = {
    "ping": _ping,
    "move": _move,
    "hint": _hint,
    "prefs": _prefs,
    "keep-passing": _keep_passing,
    "raise-curtain": _raise_curtain,
    "lower-curtain": _lower_curtain,
    "take-back": _take_back,
    "resign": _resign,
    "chat": _chat,
    "join": _join,
    "leave": _leave,
    "free": _free,
    "list": _list,
    "unlist": _unlist,
    "fill": _fill,
    "link": _link,
    "claim": _claim,
    "step-away": _step_away,
    "back": _back,
    "replace": _replace,
    "rematch": _rematch,
    "decline-rematch": _decline,
}
