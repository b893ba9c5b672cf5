"""Some bots at one table, who play a deal from every seat."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from time import process_time

from conjury.engine import Game
from conjury.lab.entrants import bot_seed, checked_move, make_bot, prepare
from conjury.lab.standings import DealResult, Standings, standing

Seating = tuple[int, ...]  # the entrant in each seat


@dataclass(frozen=True)
class ArenaGame:
    """`bots` and `returns` are by seat."""

    seed: int
    bots: list[str]
    moves: list[int]
    returns: list[float]


@dataclass(frozen=True)
class Matchup:
    """A deal is played with each of `lineups`, at each turn of the table.

    Its games depend on its seed and nothing else.
    """

    game: Game
    names: list[str]
    lineups: list[Seating]
    seconds: float | None
    iterations: int | None

    @property
    def games_a_deal(self) -> int:
        return len(self._seatings(0))

    def play_deal(self, seed: int) -> tuple[list[DealResult], list[ArenaGame]]:
        """Each entrant's result, and the games."""
        results = [DealResult() for _ in self.names]
        games = [
            self._play(seed, rotation, seating, results)
            for rotation, seating in enumerate(self._seatings(seed))
        ]
        return results, games

    def standings(self, deals: Sequence[list[DealResult]]) -> Standings:
        """If the lineups differ, an entrant's `seats` is the most that it has."""
        each, all_seats, bots = self.games_a_deal, self.game.players * len(self.lineups), []
        for place, label in enumerate(_labels(self.names)):
            seats = [lineup.count(place) for lineup in self.lineups]
            found = standing(label, sum(seats), all_seats, [deal[place] for deal in deals], each)
            bots.append(replace(found, seats=max(seats)))
        return Standings(len(deals) * each, len(deals), bots)

    def _seatings(self, seed: int) -> list[Seating]:
        """Turning the table keeps partners opposite each other. Every other deal is mirrored, so
        that no entrant always plays after the same one."""
        lineups = [lineup[::-1] if seed % 2 else lineup for lineup in self.lineups]
        turned = (each[turn:] + each[:turn] for each in lineups for turn in range(len(each)))
        return list(dict.fromkeys(turned))

    def _play(
        self, seed: int, rotation: int, seating: Seating, results: list[DealResult]
    ) -> ArenaGame:
        names = [self.names[entrant] for entrant in seating]
        bots = [
            make_bot(name, bot_seed(seed, rotation, seat), self.seconds, self.iterations)
            for seat, name in enumerate(names)
        ]
        for player in bots:
            prepare(player, self.game)
        state, moves = self.game.start(seed), []
        while (seat := state.to_move()) is not None:
            seen, result = state.seen_by(seat), results[seating[seat]]
            began = process_time()
            move = checked_move(bots[seat], seen, state, names[seat], seed)
            if len(state.current_moves()) > 1:
                result.seconds += process_time() - began
                result.decisions += 1
            state.apply(move)
            moves.append(move)
        for entrant, share in zip(seating, state.returns(), strict=True):
            results[entrant].wins += share
        return ArenaGame(seed, names, moves, state.returns())


def _labels(names: list[str]) -> list[str]:
    if len(set(names)) == len(names):
        return names
    return [f"{name} #{place}" for place, name in enumerate(names, 1)]
