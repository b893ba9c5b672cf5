"""One game in the terminal: who sits where, and the loop that plays it."""

import secrets
import sys
from collections.abc import Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass, field
from hashlib import blake2b
from time import perf_counter

from conjury.bots import LEVELS, Bot
from conjury.cli.arguments import HUMAN
from conjury.cli.human_players import HumanPlayers
from conjury.engine import Game, Json
from conjury.engine.errors import OptionError, RecordError
from conjury.engine.match import Match, Replay
from conjury.engine.records import Record
from conjury.engine.wording import quoted
from conjury.lab.entrants import checked_move, make_bot, parse_entrant, prepare


def bot_seed(seed: int, ply: int) -> int:
    """A seed for one decision. It is a one-way hash, so the bot cannot work the deal out of it."""
    digest = blake2b(f"{seed:x} {ply}".encode(), digest_size=16, person=b"terminal bot").digest()
    return int.from_bytes(digest)


def _match_after(game: Game, seed: int, arrange: Json | None, moves: Sequence[str]) -> Match:
    match = Match(game, seed, arrange)
    for move in moves:
        match.play(move)
    return match


def _seat_name(number: int, bot: str | None) -> str:
    if bot is None:
        return f"Player {number}"
    maker = parse_entrant(bot).maker
    return f"{maker.capitalize()} bot {number}" if maker in LEVELS else f"Agent {number}"


@dataclass
class TerminalGame:
    """Each of `seats` has a `name` and a `bot`, as in a record."""

    match: Match
    seats: list[Json]
    notes: Json = field(default_factory=dict)
    _agents: dict[int, Bot] = field(default_factory=dict)

    @classmethod
    def new(cls, game: Game, levels: Sequence[str | None], seed: int | None) -> "TerminalGame":
        seats = [{"name": _seat_name(n, level), "bot": level} for n, level in enumerate(levels)]
        if seed is None:
            return cls(Match(game, secrets.randbits(128)), seats)
        return cls(Match(game, seed), seats, {"chosen_seed": True})

    @classmethod
    def resumed(cls, replay: Replay, named: Sequence[str | None] | None = None) -> "TerminalGame":
        """A record may come from anyone, so a module or file in it must be `named` too."""
        record = replay.record
        if record.result is not None:
            raise RecordError('That game is over. "conjury replay" shows it.')
        if replay.state is None:
            raise RecordError(f"That game cannot go on. {replay.problem}")
        bots = [seat["bot"] for seat in record.seats]
        if named is not None and list(named) != bots:
            raise OptionError("--resume takes the seats from its record, and --seats differs.")
        if named is None and (own := [bot for bot in bots if bot not in (None, *LEVELS)]):
            raise RecordError(
                f"That game has the bot {quoted(own[0])}, and a record alone loads only levels. "
                "If it is yours, give --seats as when the game began."
            )
        match = _match_after(replay.game, record.seed, record.arrange, record.moves)
        return cls(match, record.seats, record.notes)

    @property
    def names(self) -> list[str]:
        return [seat["name"] for seat in self.seats]

    @property
    def humans(self) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if seat["bot"] is None]

    @property
    def seats_to_repeat(self) -> str:
        """What `--resume` needs as `--seats`, if it needs any."""
        bots = [seat["bot"] for seat in self.seats]
        return "" if set(bots) <= {None, *LEVELS} else ",".join(bot or HUMAN for bot in bots)

    def make_bots(self, seconds: float | None, iterations: int | None) -> None:
        """Call it first. Someone's own bot lasts the game, and a level is new for each move."""
        for number, seat in enumerate(self.seats):
            if (name := seat["bot"]) is None:
                continue
            seed = bot_seed(self.match.seed, -1 - number)
            if parse_entrant(name).maker in LEVELS:
                # so that a bad model fails now
                prepare(make_bot(name, seed, seconds, iterations), self.match.game)
            else:
                with redirect_stdout(sys.stderr):  # it may print
                    self._agents[number] = make_bot(name, seed % 2**32, seconds, iterations)

    def play(self, people: HumanPlayers, seconds: float | None, iterations: int | None) -> None:
        match, state = self.match, self.match.state
        while (seat := state.to_move()) is not None:
            people.catch_up()
            if (name := self.seats[seat]["bot"]) is None:
                for move in people.ask(seat):
                    match.play(move)
                continue
            if (player := self._agents.get(seat)) is None:
                seed = bot_seed(match.seed, len(match.moves))
                player = make_bot(name, seed, seconds, iterations, perf_counter)
            with redirect_stdout(sys.stderr):
                chosen = checked_move(player, state.seen_by(seat), state, name, None)
            match.play(chosen)

    def drop_partial_move(self) -> None:
        """Go back to the last whole move, since Ctrl-C can strike in the middle of one."""
        match = self.match
        self.match = _match_after(match.game, match.seed, match.arrange, match.moves)

    def record(self) -> Record:
        record = self.match.record(self.seats)
        record.notes = self.notes
        return record
