"""One table in memory. Every change goes through `commit`: saved first, then shown."""

import asyncio
import logging
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict
from time import time

from conjury.engine import Json
from conjury.engine.player_names import PlayerNames
from conjury.engine.records import Record
from conjury.server.league.eligibility import Unrated, why_unrated
from conjury.server.model import (
    PERSONAL_KINDS,
    ChatLine,
    KeyKind,
    MoveOrigin,
    Presence,
    RatingMode,
    SeatKey,
    Setup,
    compact,
    digest,
)
from conjury.server.refusal import Refusal
from conjury.server.store import Store, TableChange
from conjury.server.store.database import Unreachable
from conjury.server.store.store import CHAT_KEPT
from conjury.server.tables.animation import Animation
from conjury.server.tables.game_result import result_writer
from conjury.server.tables.loaded_games import LoadedGame
from conjury.server.tables.position import Position
from conjury.server.tables.watcher import Watcher

log = logging.getLogger("conjury")

_LONGEST_SHOW = 30.0  # seconds: pages speed a longer one up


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
        self.version = 0  # of the stored table that this is a copy of
        self.leased_to: str | None = None  # the server that sees to its bots and clock
        self.is_in_doubt = False  # a commit's answer was lost, so the stored table may be ahead
        self.is_removed = False
        self.elsewhere: dict[str, Presence] = {}  # by server
        self.watchers: list[Watcher] = []
        self.lock = asyncio.Lock()  # held from reading `position` until `commit` returns
        self.own_trouble = ""  # why this server cannot make its own move, while that lasts
        self.last_seen = [time()] * loaded.game.players
        self.programs: set[int] = set()  # seats that joined by a request, and may have no socket
        self.failed_agents: set[int] = set()  # seats whose agent this copy will not ask again
        self.requested_at: dict[int, float] = {}  # each seat's last request to this server
        self.shown_until = 0.0  # when pages will have shown the last move's frames
        self.store = store
        self._tend = tend
        self._automatic: tuple[Position | None, Sequence[str]] = (None, ())

    def seats_of(self, secret: str | None, *kinds: KeyKind) -> list[int]:
        if not secret:
            return []
        wanted = digest(secret)
        return sorted(key.seat for key in self.keys if key.digest == wanted and key.kind in kinds)

    def seats_held_by(self, person: str | None) -> list[int]:
        return sorted(k.seat for k in self.keys if (k.digest, k.kind) == (person, KeyKind.DEVICE))

    def person_at(self, seat: int) -> str | None:
        """Whose seat it is or was. A bot's, an open one and a program's are nobody's."""
        return next(
            (k.digest for k in self.keys if k.seat == seat and k.kind in PERSONAL_KINDS), None
        )

    def was_made_by(self, holder: str | None) -> bool:
        """`holder` is a person, or a token's digest."""
        return any((key.digest, key.kind) == (holder, KeyKind.MAKER) for key in self.keys)

    @property
    def allows_hints(self) -> bool:
        chosen = self.setup.hints
        return len(self.position.people) == 1 if chosen is None else chosen

    @property
    def why_unrated(self) -> Unrated | None:
        return why_unrated(self.setup, self.position.standing, self.keys)

    @property
    def bot_note(self) -> str:
        """What players should know of a bot that does not play as its level would."""
        has_master = any(seat.bot == "master" for seat in self.position.seats)
        return self.loaded.master_note if has_master else ""

    @property
    def is_strict(self) -> bool:
        """Whether it refuses whatever would stop its game from being rated."""
        return self.setup.rating == RatingMode.STRICT and not self.position.over

    @property
    def is_challenge(self) -> bool:
        """Whether it waits for an answer from someone who was challenged to it."""
        return bool(self.position.standing.invited) and self.setup.rematch_of is None

    @property
    def awaited(self) -> int | None:
        """The seat to move, if the game waits for a person to make that move."""
        position = self.position
        seat = position.to_move
        if seat is None or position.seats[seat].played_by or self.is_shortcut(position):
            return None
        return None if self.automatic_moves(position) else seat

    @property
    def is_leased(self) -> bool:
        """Whether it is for this server to move the bots and run the clock."""
        return not self.store.shared or self.leased_to == self.store.peers.id

    @property
    def trouble(self) -> str:
        reported = (there.trouble for there in self.elsewhere.values())
        return self.own_trouble or max(reported, default="")

    @property
    def presence(self) -> Presence:
        """On this server."""
        seats = sorted({seat for watcher in self.watchers for seat in watcher.seats})
        return Presence(tuple(seats), any(w.viewers for w in self.watchers), self.own_trouble)

    @property
    def viewers(self) -> list[int | None]:
        """For whom to animate a move. The clock waits for pages on other servers too."""
        here = [viewer for watcher in self.watchers for viewer in watcher.viewers]
        return here or [None for there in self.elsewhere.values() if there.has_pages]

    def is_present(self, seat: int) -> bool:
        return any(seat in seats for seats in self._seats_present())

    def check_exists(self) -> None:
        if self.is_removed:
            raise _removed()

    def due_at(self, position: Position) -> float | None:
        """When the server must act by itself in a position, if ever."""
        seat = position.to_move
        if seat is None or self.is_removed:
            return None
        if self.is_shortcut(position) or self.automatic_moves(position):
            return position.moved_at
        is_away = position.seats[seat].stand_in and not position.seats[seat].bot
        if is_away and not (position.attended or any(self._seats_present())):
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

    def columns(self, position: Position) -> Json:
        """Whichever server writes a position takes the lease with it."""
        due_at = self.due_at(position)
        return {
            "ply": position.ply,
            "entry_count": len(position.entries),
            "to_move": position.to_move,
            "moved_at": position.moved_at,
            "ended_at": position.moved_at if position.over else None,
            "due_at": due_at,
            "leased_to": self.store.peers.id if self.store.shared and due_at is not None else None,
        }

    async def commit(
        self,
        position: Position,
        animation: Animation | None = None,
        keys: Sequence[SeatKey] | None = None,
        news: str = "",
        only_for: Sequence[int] = (),
        deals: TableChange | None = None,
        about: str | None = None,
    ) -> None:
        """Save a new position, and only then adopt and show it. Call it with `lock` held.

        With `only_for`, the change is those seats' own affair, and nobody else hears of it.
        `about` is a person whom `news` names: it is erased with them, even once they have left.
        It raises `Outdated` if another process came first: see `catching_up.retried`.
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
            deals=deals,
            said_by=about,
        )
        if position.standing != before.standing:
            change.columns["standing"] = compact(asdict(position.standing))
        if position.standing.result is not None and before.standing.result is None:
            change.also = result_writer(self.id, self.loaded, self.setup, position, self.keys)
        await self._save(change)
        self.leased_to = change.columns["leased_to"]
        if keys is not None:
            self.keys = tuple(keys)
        self.show(position, animation, only_for)
        self.spread(change.chat)
        self.tend()

    def show(
        self, position: Position, animation: Animation | None, only_for: Sequence[int]
    ) -> None:
        """Adopt a position that is saved."""
        self.position = position
        self.own_trouble = ""
        if only_for:
            self.tell(lambda w: w.changed() if set(w.seats) & set(only_for) else None)
        elif animation is None:
            self.tell(lambda watcher: watcher.changed())
        else:
            self._allow_for(animation)
            self.tell(lambda watcher: watcher.moved(animation))

    async def say(self, line: ChatLine) -> None:
        """Call it with `lock` held."""
        speaker = None if line.seat is None else self.person_at(line.seat)
        await self._save(TableChange(self.id, chat=[line], said_by=speaker))
        self.spread([line])

    def spread(self, lines: Sequence[ChatLine]) -> None:
        if lines:
            self.chat.extend(lines)
            self.tell(lambda watcher: watcher.said(lines))

    def replace_chat(self, lines: Sequence[ChatLine]) -> None:
        known = list(self.chat)
        if list(lines[: len(known)]) == known:
            self.spread(lines[len(known) :])
        else:
            self.chat = deque(lines, CHAT_KEPT)
            self.tell(lambda watcher: watcher.said(lines, fresh=True))

    def report(self, trouble: str) -> None:
        if trouble != self.own_trouble:
            self.own_trouble = trouble
            self.note_presence(())

    def remove(self) -> None:
        """It is no longer stored."""
        self.is_removed = True
        self.tell(lambda watcher: watcher.dismiss(_removed()))
        self.tend()

    def tend(self) -> None:
        self._tend(self)

    def tell(self, message: Callable[[Watcher], None]) -> None:
        for watcher in self.watchers.copy():
            try:
                message(watcher)
            except Exception:  # the change is saved, and must still reach the others
                log.exception("Could not show table %s", self.id)

    def watch(self, watcher: Watcher) -> None:
        self.watchers.append(watcher)
        self.note_presence(watcher.seats, watcher)

    def unwatch(self, watcher: Watcher) -> None:
        self.watchers.remove(watcher)
        self.note_presence(watcher.seats, watcher)

    def note_presence(self, seats: Sequence[int], comer: Watcher | None = None) -> None:
        """These seats' players have come or gone."""
        for seat in seats:
            self.last_seen[seat] = time()
        self.tell(lambda watcher: None if watcher is comer else watcher.refresh())
        self.tend()

    def note_request(self, seat: int) -> None:
        self.last_seen[seat] = self.requested_at[seat] = time()
        if self.store.shared:
            self.tend()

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

    def _allow_for(self, animation: Animation) -> None:
        """Bots may move while pages still show earlier frames. A person has seen them all."""
        now = time()
        behind = self.shown_until if self.position.entries[-1].how == MoveOrigin.SERVER else now
        self.shown_until = min(max(now, behind) + animation.seconds, now + _LONGEST_SHOW)

    def _seats_present(self) -> list[Sequence[int]]:
        return [w.seats for w in self.watchers] + [p.seats for p in self.elsewhere.values()]

    async def _save(self, change: TableChange) -> None:
        self.check_exists()
        change.version = self.version
        try:
            await self.store.write(change)
        except Unreachable:
            self.is_in_doubt = True
            self.tend()
            raise
        self.version += 1


def _removed() -> Refusal:
    return Refusal(404, "This table has been removed.")
