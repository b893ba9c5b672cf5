"""A recorded game, ready to be wound to any move."""

from collections.abc import Sequence
from dataclasses import replace

from conjury.bots import LEVELS
from conjury.engine import State
from conjury.engine.catalog import has_own_cards
from conjury.engine.checks import whole_number
from conjury.engine.player_names import PlayedBy, PlayerNames, who_played
from conjury.engine.records import Record
from conjury.server.agents import check_bot
from conjury.server.model import Setup, TableSeat, TableStanding, fresh_seed, unique_name
from conjury.server.refusal import Refusal
from conjury.server.tables.loaded_games import LoadedGame
from conjury.server.tables.plan import TablePlan, bot_seat
from conjury.server.tables.text import one_line

_MARK_EVERY = 32  # moves between the states that are kept


class ReplayedGame:
    """With a `problem`, today's rules do not give the recorded game, and it has no states.

    Making one plays the whole game, so do that in a thread. `size` is about that of its record.
    """

    def __init__(
        self,
        replay_id: str,
        loaded: LoadedGame,
        record: Record,
        standing: TableStanding,
        size: int,
        problem: str = "",
    ) -> None:
        self.id = replay_id
        self.loaded = loaded
        self.record = record
        self.standing = standing
        self.seats = standing.seats
        self.size = size
        self.problem = problem
        self.names = [seat.name for seat in self.seats]
        self.length = max(0, len(record.transcript) - 1)
        self._marks: list[State] = []
        if not problem:
            state = loaded.game.start(record.seed, record.arrange)
            for number in range(0, self.length + 1, _MARK_EVERY):
                self._marks.append(state.clone())
                for move in record.moves[number : number + _MARK_EVERY]:
                    state.play(move)

    def result_names(self, me: int | None = None) -> PlayerNames:
        """The names, able to say who won and who played each seat."""
        return PlayerNames(self.names, me).for_result(
            self.record.notes, self.loaded.presenter.teams
        )

    def check_place(self, at: object) -> int:
        return whole_number(at, "The move", 0, self.length)

    def check_seat(self, seat: object) -> int:
        return whole_number(seat, "The seat", 0, len(self.seats) - 1)

    def state_at(self, at: int) -> State:
        """The state after so many moves. The caller may change it."""
        if self.problem:
            raise Refusal(409, self.problem)
        mark, rest = divmod(at, _MARK_EVERY)
        state = self._marks[mark].clone()
        for move in self.record.moves[at - rest : at]:
            state.play(move)
        return state

    def plan_from(
        self, at: object, seat: object, level: object, agents: Sequence[str] = ()
    ) -> TablePlan:
        """A table that goes on from a move, with a person in one seat and bots in the rest."""
        at, seat, level = self.check_place(at), self.check_seat(seat), check_bot(level, agents)
        if self.state_at(at).is_over():
            raise Refusal(422, "The game is over by then. Step back to an earlier move.")
        game, record, own = self.loaded.game, self.record, self.seats[seat]
        person = TableSeat(unique_name("" if own.bot else own.name, seat, []))
        seats: list[TableSeat] = []
        for number, old in enumerate(self.seats):
            if number == seat:
                seats.append(person)
            elif old.bot and old.name != person.name:
                seats.append(replace(old, bot=level, stand_in=False, resigned=False))
            else:  # a bot must not play under a person's name
                seats.append(bot_seat(level, [*self.names, *(s.name for s in seats)]))
        setup = Setup(
            game=game.name,
            rules_version=game.rules_version,
            options=game.options,
            cards=self.loaded.cards_digest,
            arrange=record.arrange,
            seed=str(record.seed),
            chosen_seed=True,
            bot_secret=fresh_seed(),
            own_cards=has_own_cards(game),
            clock=None,
            patient=False,
            shortcuts=[],
            began_at=at,
        )
        return TablePlan(self.loaded, setup, tuple(seats), record.moves[:at])


def standing_in(record: Record, name_length: int) -> TableStanding:
    """The seats and result of a record from elsewhere, held to what a table would have allowed."""
    seats: list[TableSeat] = []
    for number, (seat, name) in enumerate(zip(record.seats, record.names(), strict=True)):
        wish = one_line(name.strip()[:name_length], "A name", name_length)
        bot = seat["bot"]
        level = None if bot is None else bot if isinstance(bot, str) and bot in LEVELS else "other"
        seats.append(TableSeat(unique_name(wish, number, [s.name for s in seats]), level))
    for number, played_by in enumerate(who_played(record.notes, len(seats))):
        resigned, stand_in = played_by is PlayedBy.RESIGNED, played_by is PlayedBy.STAND_IN
        seats[number] = replace(seats[number], resigned=resigned, stand_in=stand_in)
    stood_in = tuple(record.notes.get("stood_in", ()))
    return TableStanding(tuple(seats), record.result, stood_in=stood_in)
