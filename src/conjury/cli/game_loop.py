"""One game in the terminal: who sits where, and the loop that plays it."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field
from hashlib import blake2b

from conjury.bots import bot, check_level
from conjury.cli.human_players import HumanPlayers
from conjury.engine import Game, Json
from conjury.engine.errors import RecordError
from conjury.engine.match import Match, Replay
from conjury.engine.records import Record


def bot_seed(seed: int, ply: int) -> int:
    """A seed for one decision. It is a one-way hash, so the bot cannot work the deal out of it."""
    digest = blake2b(f"{seed:x} {ply}".encode(), digest_size=16, person=b"terminal bot").digest()
    return int.from_bytes(digest)


def _match_after(game: Game, seed: int, arrange: Json | None, moves: Sequence[str]) -> Match:
    match = Match(game, seed, arrange)
    for move in moves:
        match.play(move)
    return match


@dataclass
class TerminalGame:
    """Each of `seats` has a `name` and a `bot`, as in a record."""

    match: Match
    seats: list[Json]
    notes: Json = field(default_factory=dict)

    @classmethod
    def new(cls, game: Game, levels: Sequence[str | None], seed: int | None) -> "TerminalGame":
        seats = [
            {"name": f"{level.capitalize()} bot {n}" if level else f"Player {n}", "bot": level}
            for n, level in enumerate(levels)
        ]
        if seed is None:
            return cls(Match(game, secrets.randbits(128)), seats)
        return cls(Match(game, seed), seats, {"chosen_seed": True})

    @classmethod
    def resumed(cls, replay: Replay) -> "TerminalGame":
        record = replay.record
        if record.result is not None:
            raise RecordError('That game is over. "conjury replay" shows it.')
        if replay.state is None:
            raise RecordError(f"That game cannot go on. {replay.problem}")
        for seat in record.seats:
            if seat["bot"] is not None:
                check_level(seat["bot"])
        match = _match_after(replay.game, record.seed, record.arrange, record.moves)
        return cls(match, record.seats, record.notes)

    @property
    def names(self) -> list[str]:
        return [seat["name"] for seat in self.seats]

    @property
    def humans(self) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if seat["bot"] is None]

    def play(self, people: HumanPlayers, seconds: float | None, iterations: int | None) -> None:
        match = self.match
        while (seat := match.state.to_move()) is not None:
            people.catch_up()
            if (level := self.seats[seat]["bot"]) is None:
                for move in people.ask(seat):
                    match.play(move)
            else:
                seed = bot_seed(match.seed, len(match.moves))
                player = bot(level, seed, seconds=seconds, iterations=iterations)
                match.play(player.choose(match.state.seen_by(seat)))

    def drop_partial_move(self) -> None:
        """Go back to the last whole move, since Ctrl-C can strike in the middle of one."""
        match = self.match
        self.match = _match_after(match.game, match.seed, match.arrange, match.moves)

    def record(self) -> Record:
        record = self.match.record(self.seats)
        record.notes = self.notes
        return record
