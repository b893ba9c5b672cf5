"""The socket of a table's page."""

from fastapi import APIRouter, WebSocket

from conjury.engine import Json
from conjury.server.tables.table import Table
from conjury.server.web.common.channel import Channel
from conjury.server.web.common.visitor import visitor_of
from conjury.server.web.table.actions import answer, prefs_in
from conjury.server.web.table.connection import TablePage

router = APIRouter()


@router.websocket("/t/{table_id}/socket")
async def page_socket(socket: WebSocket) -> None:
    await Channel(socket).serve(_talk)


async def _talk(channel: Channel, table: Table, hello: Json) -> None:
    visitor = visitor_of(channel.socket)
    person = visitor.person if visitor.has_cookie and not hello.get("watch") else None
    page = TablePage(channel, table, person, prefs_in(hello))
    channel.check_room(table, bool(page.seats))
    if hello.get("token"):  # before anything is shown: the device may hold another player's seat
        await answer(page, {"type": "claim", "token": hello["token"]})
    table.watch(page)
    try:
        page.said(table.chat, fresh=True)
        page.changed()
        await answer(page, {"type": "prefs", "prefs": hello.get("prefs")})
        if hello.get("arriving"):  # not a socket that came back by itself, with nobody there
            await answer(page, {"type": "back"})
        while True:
            await answer(page, await channel.receive())
    finally:
        table.unwatch(page)
        if page.hinting is not None:
            page.hinting.cancel()
