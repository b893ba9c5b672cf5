"""One table in memory. Every change goes through `commit`: saved first, then shown."""

import asyncio
import logging
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict
from time import time
from typing import Protocol

from conjury.engine import Json
from conjury.engine.player_names import PlayerNames
from conjury.engine.records import Record
from conjury.server.model import ChatLine, KeyKind, MoveOrigin, SeatKey, Setup, compact, digest
from conjury.server.rates import Bucket
from conjury.server.store import Store, TableChange
from conjury.server.store.store import CHAT_KEPT
from conjury.server.tables.film import Film
from conjury.server.tables.loaded_games import LoadedGame
from conjury.server.tables.position import Position

log = logging.getLogger("conjury")

_LONGEST_SHOW = 30.0  # seconds: pages speed a longer one up


class Watcher(Protocol):
    """An open socket. None of these may wait: they only queue what is to be sent."""

    @property
    def seats(self) -> Sequence[int]:
        """The seats that it holds."""

    @property
    def eyes(self) -> Sequence[int | None]:
        """Whose views it wants in frames."""

    def moved(self, film: Film) -> None:
        """The game went on as filmed."""

    def changed(self) -> None:
        """The position or the seating changed in some other way."""

    def refresh(self) -> None:
        """Someone came or went, or the table's trouble changed."""

    def said(self, lines: Sequence[ChatLine]) -> None: ...


class Table:
    def __init__(
        self,
        table_id: str,
        loaded: LoadedGame,
        setup: Setup,
        position: Position,
        keys: Sequence[SeatKey],
        chat: Iterable[ChatLine],
        store: Store,
        tend: Callable[["Table"], None],
    ) -> None:
        self.id = table_id
        self.loaded = loaded
        self.setup = setup
        self.position = position
        self.keys = tuple(keys)
        self.chat = deque(chat, CHAT_KEPT)
        self.chat_rates: dict[int, Bucket] = {}
        self.hint_rates: dict[int, Bucket] = {}
        self.watchers: list[Watcher] = []
        self.lock = asyncio.Lock()  # held from reading `position` until `commit` returns
        self.trouble = ""  # why the server cannot make its own move, while that lasts
        self.last_seen = [time()] * loaded.game.players
        self.programs: set[int] = set()  # seats that joined by a request, and may have no socket
        self.shown_until = 0.0  # when pages will have shown the last move's frames
        self._store = store
        self._tend = tend
        self._automatic: tuple[Position | None, Sequence[str]] = (None, ())
        self._seen: dict[int | None, list[str]] = {}

    def seats_of(self, secret: str | None, *kinds: KeyKind) -> list[int]:
        if not secret:
            return []
        wanted = digest(secret)
        return sorted(key.seat for key in self.keys if key.digest == wanted and key.kind in kinds)

    @property
    def allows_hints(self) -> bool:
        chosen = self.setup.hints
        return len(self.position.people) == 1 if chosen is None else chosen

    @property
    def awaited(self) -> int | None:
        """The seat to move, if the game waits for a person to make that move."""
        position = self.position
        seat = position.to_move
        if seat is None or position.seats[seat].played_by or self.is_shortcut(position):
            return None
        return None if self.automatic_moves(position) else seat

    def is_present(self, seat: int) -> bool:
        return any(seat in watcher.seats for watcher in self.watchers)

    def due_at(self, position: Position) -> float | None:
        """When the server must act by itself in a position, if ever."""
        seat = position.to_move
        if seat is None:
            return None
        if self.is_shortcut(position) or self.automatic_moves(position):
            return position.moved_at
        watched = any(watcher.seats for watcher in self.watchers)
        if position.seats[seat].stand_in and not (position.attended or watched):
            return None  # stand-ins do not finish a game that everyone has left
        return position.moved_at if position.seats[seat].played_by else self.deadline(position)

    def deadline(self, position: Position) -> float | None:
        """When the person to move runs out of time.

        The clock waits while pages show the frames that led here.
        """
        seat = position.to_move
        if self.setup.clock is None or seat is None or position.seats[seat].played_by:
            return None
        return max(position.moved_at, self.shown_until) + self.setup.clock

    def automatic_moves(self, position: Position) -> Sequence[str]:
        """The moves that the server makes for the person to move, as their open page would."""
        seat = position.to_move
        if not self.setup.server_passes or seat is None or position.seats[seat].played_by:
            return ()
        if self._automatic[0] is not position:
            state, cast = position.state, PlayerNames(position.names, seat)
            offer = self.loaded.presenter.offer(
                state.seen_by(seat), state.view(seat), cast, position.prefs_of(seat)
            )
            declined = offer.decline if seat in position.standing.passing else ()
            self._automatic = (position, offer.automatic or declined)
        return self._automatic[1]

    def is_shortcut(self, position: Position) -> bool:
        decision = position.state.decision
        return decision is not None and decision.kind in self.setup.shortcuts

    def events_text(self, viewer: int | None) -> str:
        """Every event as the viewer saw it, as a JSON list. Each is encoded only once."""
        seen = self._seen.setdefault(viewer, [])
        for entry in self.position.entries[len(seen) :]:
            seen.append(compact([event.seen_by(viewer) for event in entry.events()])[1:-1])
        return f"[{','.join(filter(None, seen))}]"

    def columns(self, position: Position) -> Json:
        return {
            "ply": position.ply,
            "entry_count": len(position.entries),
            "to_move": position.to_move,
            "moved_at": position.moved_at,
            "ended_at": position.moved_at if position.over else None,
            "due_at": self.due_at(position),
        }

    async def commit(
        self,
        position: Position,
        film: Film | None = None,
        keys: Sequence[SeatKey] | None = None,
        news: str = "",
        only_for: Sequence[int] = (),
    ) -> None:
        """Save a new position, and only then adopt and show it. Call it with `lock` held.

        With `only_for`, the change is those seats' own affair, and nobody else hears of it.
        """
        before = self.position
        kept = min(len(before.entries), len(position.entries))
        change = TableChange(
            self.id,
            self.columns(position),
            first_entry=kept,
            entries=position.entries[kept:],
            rewinds=kept < len(before.entries),
            keys=keys,
            chat=[ChatLine(None, "", news)] if news else (),
        )
        if position.standing != before.standing:
            change.columns["standing"] = compact(asdict(position.standing))
        await self._store.write(change)
        self.position = position
        self.trouble = ""
        if keys is not None:
            self.keys = tuple(keys)
        if change.rewinds:
            self._seen.clear()
        if only_for:
            self.tell(lambda w: w.changed() if set(w.seats) & set(only_for) else None)
        elif film is None:
            self.tell(lambda watcher: watcher.changed())
        else:
            self._allow_for(film)
            self.tell(lambda watcher: watcher.moved(film))
        self._spread(change.chat)
        self._tend(self)

    async def say(self, line: ChatLine) -> None:
        await self._store.write(TableChange(self.id, chat=[line]))
        self._spread([line])

    def tell(self, message: Callable[[Watcher], None]) -> None:
        for watcher in self.watchers.copy():
            try:
                message(watcher)
            except Exception:  # the change is saved, and must still reach the others
                log.exception("Could not show table %s", self.id)

    def watch(self, watcher: Watcher) -> None:
        self.watchers.append(watcher)
        self._note_presence(watcher)

    def unwatch(self, watcher: Watcher) -> None:
        self.watchers.remove(watcher)
        self._note_presence(watcher)

    def record(self) -> Record:
        setup, standing, entries = self.setup, self.position.standing, self.position.entries
        notes = {"chosen_seed": setup.chosen_seed, **standing.notes, "began_at": setup.began_at}
        return Record(
            game=setup.game,
            rules_version=setup.rules_version,
            options=setup.options,
            cards=self.loaded.game.card_rows,
            arrange=setup.arrange,
            seed=int(setup.seed),
            seats=[{"name": seat.name, "bot": seat.bot} for seat in standing.seats],
            moves=[entry.move for entry in entries[1:]],
            transcript=[entry.events() for entry in entries],
            result=standing.result,
            notes={key: value for key, value in notes.items() if value},
        )

    def _allow_for(self, film: Film) -> None:
        """Bots may move while pages still show earlier frames. A person has seen them all."""
        now = time()
        behind = self.shown_until if self.position.entries[-1].how == MoveOrigin.SERVER else now
        self.shown_until = min(max(now, behind) + film.seconds, now + _LONGEST_SHOW)

    def _note_presence(self, comer: Watcher) -> None:
        for seat in comer.seats:
            self.last_seen[seat] = time()
        self.tell(lambda watcher: None if watcher is comer else watcher.refresh())
        self._tend(self)

    def _spread(self, lines: Sequence[ChatLine]) -> None:
        if lines:
            self.chat.extend(lines)
            self.tell(lambda watcher: watcher.said(lines))
