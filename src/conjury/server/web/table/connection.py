"""An open table page: whose view it shows, and what it is sent."""

import asyncio
from collections.abc import Sequence
from urllib.parse import urlsplit

import orjson

from conjury.bots import LEVELS
from conjury.engine import Json
from conjury.engine.player_names import PlayerNames
from conjury.server.model import ChatLine
from conjury.server.refusal import Refusal
from conjury.server.tables.animation import Animation
from conjury.server.tables.table import Table
from conjury.server.web.board.log import Line
from conjury.server.web.board.renderer import BoardContents, renderer_of
from conjury.server.web.board.stream import BoardStream, RenderedFrame, rendered_frames
from conjury.server.web.common.channel import Channel
from conjury.server.web.common.context import LOOPBACK_NAMES, agents_of, shared_address
from conjury.server.web.common.templates import render
from conjury.server.web.common.visitor import visitor_of
from conjury.server.web.table import messages
from conjury.server.web.table.curtain import Curtain
from conjury.server.web.table.result import result_panel
from conjury.server.web.table.room import room
from conjury.server.web.table.terms import rating_line, terms

NO_CURTAIN = "no-curtain"


class TablePage:
    def __init__(
        self, channel: Channel, table: Table, person: str | None, prefs: frozenset[str]
    ) -> None:
        self.channel = channel
        self.table = table
        self.person = person
        self.prefs = prefs
        self.curtain = Curtain(table, person)
        self._held = self.seats
        self.hinting: asyncio.Task[None] | None = None
        self._boards = BoardStream()
        self._logged: object = None  # what the last log sent, and the last position, rested on
        self._shown: object = None

    @property
    def viewers(self) -> Sequence[int | None]:
        return (self.viewer,)

    @property
    def seats(self) -> list[int]:
        return self.curtain.seats

    @property
    def viewer(self) -> int | None:
        return self.curtain.viewer

    @property
    def only_watches(self) -> bool:
        return self.person is None

    @property
    def link(self) -> str:
        return f"{shared_address(self.channel.socket)}/t/{self.table.id}"

    def send(self, kind: str, **message: object) -> None:
        self.channel.send(orjson.dumps({"type": kind, **message}, default=list).decode())

    def moved(self, animation: Animation) -> None:
        cast = messages.cast_for(self.table, self.viewer)
        rendered, lines = rendered_frames(self.table.loaded, animation, cast)
        self._choose_viewer()
        self._show(rendered, lines if self.viewer == cast.me else None)

    def changed(self) -> None:
        self._choose_viewer()
        logged, shown = self._grounds()
        if shown == self._shown:  # spare the player's half-made move, and the server a render
            self.refresh()
        else:
            self._show([], [] if logged == self._logged else None)
        held, self._held = self._held, self.seats
        for number in set(held) - set(self.seats):
            seat = self.table.position.seats[number]
            if not seat.open and not seat.bot:
                whose = f"{seat.name}'s" if self.seats else "Your"
                self.send("notice", text=f"{whose} seat has moved to another device.")

    def refresh(self) -> None:
        self.send("room", room=self._room())

    def said(self, lines: Sequence[ChatLine], fresh: bool = False) -> None:
        self.send("chat", lines=list(lines), **({"fresh": True} if fresh else {}))

    def dismiss(self, why: Refusal) -> None:
        self.channel.close(why)

    def _choose_viewer(self) -> None:
        self.curtain.switched_off = NO_CURTAIN in self.prefs
        self.curtain.update()

    def _grounds(self) -> tuple[object, object]:
        position, asked = self.table.position, self.curtain.asked
        standing = position.standing
        logged = (position.ply, self.viewer, position.names, standing.invited)
        asking = None if asked is None else (asked, self.prefs, asked in standing.passing)
        rematch = (standing.rematch, standing.rematch_pending, standing.rematch_declined)
        return logged, (logged, self.seats, asking, rematch, standing.listed)

    def _room(self) -> Json:
        return room(self.table, self.curtain, self.channel.limits)

    def _show(self, rendered: list[RenderedFrame], lines: list[Line] | None) -> None:
        """Send the position at rest, after any frames. Without `lines`, the log starts afresh."""
        cast = messages.cast_for(self.table, self.viewer)
        self._logged, self._shown = self._grounds()
        rest = self._lobby() if self.table.position.standing.waiting else self._game(cast)
        board = rest.pop("board")
        log = messages.whole_log(self.table, cast) if lines is None else lines
        self.send(
            "show",
            ply=self.table.position.ply,
            fresh=lines is None,
            room=self._room(),
            **rest,
            **self._boards.show(rendered, board, log),
        )

    def _lobby(self) -> Json:
        local = urlsplit(self.link).hostname in LOOPBACK_NAMES
        lobby = render(
            "table/lobby.html",
            page=self,
            table=self.table,
            terms=terms(self.table),
            rating=rating_line(self.table),
            local=local,
            name=visitor_of(self.channel.socket).name,
            levels=(*LEVELS, *agents_of(self.channel.socket).names(self.table.setup.game)),
        )
        invited = self.table.position.standing.invited
        when = "everyone has agreed to it" if invited else "every seat is taken"
        return {"board": BoardContents.of_html(lobby), "status": f"The game begins when {when}."}

    def _game(self, cast: PlayerNames) -> Json:
        table = self.table
        view = table.position.state.view(self.viewer)
        shown: Json = {
            "board": BoardContents.of_html("")
            if table.position.problem
            else renderer_of(table.loaded).board(view, cast),
            "status": messages.status_line(table, view, cast),
        }
        if table.position.over:
            shown["result"] = result_panel(table, view, cast, self.seats)
        elif (seat := self.curtain.down_for) is not None:
            shown["curtain"] = self._curtain_for(seat)
        elif self.curtain.asked is not None:
            shown["offer"] = messages.offer_for(table, view, cast, self.prefs)
        return shown

    def _curtain_for(self, seat: int) -> Json:
        """Of the seat's offer it has only the pass, which is open whatever the seat holds."""
        position, asked = self.table.position, seat == self.curtain.asked
        decline = []
        if asked:
            view, cast = position.state.view(seat), messages.cast_for(self.table, seat)
            decline = messages.offer_for(self.table, view, cast, self.prefs)["decline"]
        return {
            "seat": seat,
            "name": position.seats[seat].name,
            "asked": asked,
            "decline": decline,
            "automatic": decline if seat in position.standing.passing else [],
        }
