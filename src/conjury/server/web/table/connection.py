"""An open table page: whose eyes it has, and what it is sent."""

import asyncio
from collections.abc import Sequence
from urllib.parse import urlsplit

import orjson

from conjury.bots import LEVELS
from conjury.engine import Json
from conjury.engine.player_names import PlayerNames
from conjury.server.model import ChatLine, KeyKind
from conjury.server.tables.film import Film
from conjury.server.tables.table import Table
from conjury.server.web.board.log import Line
from conjury.server.web.board.renderer import Board, renderer_of
from conjury.server.web.board.stream import BoardStream, Shot, shots_of
from conjury.server.web.common.channel import Channel
from conjury.server.web.common.context import LOOPBACK_NAMES, shared_address
from conjury.server.web.common.templates import render
from conjury.server.web.table import messages

NO_CURTAIN = "no-curtain"


class TablePage:
    """A device may hold several seats. It shows one of them at a time, or a spectator's view, and
    a curtain comes down before another of them is asked."""

    def __init__(
        self, channel: Channel, table: Table, device: str | None, prefs: frozenset[str]
    ) -> None:
        self.channel = channel
        self.table = table
        self.device = device
        self.prefs = prefs
        self.seats: list[int] = table.seats_of(device, KeyKind.DEVICE)
        self.viewer: int | None = None
        self.hinting: asyncio.Task[None] | None = None
        self._boards = BoardStream()
        self._logged: object = None  # what the last log sent, and the last position, rested on
        self._shown: object = None

    @property
    def eyes(self) -> Sequence[int | None]:
        return (self.viewer,)

    @property
    def asked(self) -> int | None:
        """The seat of this device that is to move in person, if any."""
        position = self.table.position
        seat = position.to_move
        if seat is None or seat not in self.seats or self.table.is_shortcut(position):
            return None
        return None if position.seats[seat].played_by else seat

    @property
    def only_watches(self) -> bool:
        return self.device is None

    @property
    def link(self) -> str:
        return f"{shared_address(self.channel.socket)}/t/{self.table.id}"

    def send(self, kind: str, **message: object) -> None:
        self.channel.send(orjson.dumps({"type": kind, **message}, default=list).decode())

    def moved(self, film: Film) -> None:
        cast = messages.cast_for(self.table, self.viewer)
        shots, lines = shots_of(self.table.loaded, film, cast)
        self._choose_viewer()
        self._show(shots, lines if self.viewer == cast.me else None)

    def changed(self) -> None:
        held, self.seats = self.seats, self.table.seats_of(self.device, KeyKind.DEVICE)
        if set(held) - set(self.seats) and not self.table.position.standing.waiting:
            self.send("notice", text="Your seat has moved to another device.")
        self._choose_viewer()
        logged, shown = self._grounds()
        if shown == self._shown:  # spare the player's half-made move, and the server a render
            self.refresh()
        else:
            self._show([], [] if logged == self._logged else None)

    def refresh(self) -> None:
        self.send("room", room=self._room())

    def said(self, lines: Sequence[ChatLine]) -> None:
        self.send("chat", lines=list(lines))

    def _choose_viewer(self) -> None:
        if len(self.seats) == 1:
            self.viewer = self.seats[0]
        elif self.viewer not in self.seats or self.table.position.over:
            self.viewer = None
        if self.asked not in (None, self.viewer):
            self.viewer = self.asked if NO_CURTAIN in self.prefs else None

    def _grounds(self) -> tuple[object, object]:
        position, asked = self.table.position, self.asked
        logged = (position.ply, self.viewer, [seat.name for seat in position.seats])
        prefs = None if asked is None else self.prefs
        return logged, (logged, self.seats, asked, prefs, position.standing.rematch)

    def _room(self) -> Json:
        return messages.room(self.table, self.seats, self.viewer, self.channel.limits)

    def _show(self, shots: list[Shot], lines: list[Line] | None) -> None:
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
            **self._boards.show(shots, board, log),
        )

    def _lobby(self) -> Json:
        local = urlsplit(self.link).hostname in LOOPBACK_NAMES
        terms = messages.terms(self.table)
        lobby = render(
            "table/lobby.html", page=self, table=self.table, terms=terms, local=local, levels=LEVELS
        )
        return {
            "board": Board.of_html(lobby),
            "status": "The game begins when every seat is taken.",
        }

    def _game(self, cast: PlayerNames) -> Json:
        table, asked = self.table, self.asked
        view = table.position.state.view(self.viewer)
        shown: Json = {
            "board": Board.of_html("")
            if table.position.problem
            else renderer_of(table.loaded).board(view, cast),
            "status": messages.status_line(table, view, cast),
        }
        if table.position.over:
            shown["result"] = messages.result_panel(table, view, cast, bool(self.seats))
        elif asked is not None and asked == self.viewer:
            shown["offer"] = messages.offer_for(table, view, cast, self.prefs)
        elif asked is not None:
            theirs = table.position.state.view(asked)
            offer = messages.offer_for(table, theirs, PlayerNames(cast.names, asked), self.prefs)
            public = {key: offer[key] for key in ("seat", "decline", "ownTurn")}
            shown["curtain"] = {"name": cast.names[asked], **public}
        return shown
