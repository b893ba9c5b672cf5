"""First Class as `master` sees it: each seat's board, as a turn begins.

The network is given what the rules of thumb make of a board, and learns where they are wrong.
"""

from __future__ import annotations

from math import log
from typing import Final

from conjury.engine import State
from conjury.engine.core.assessor import STEPS_A_UNIT, Assessor, FigureWriter
from conjury.games.first_class.bots.appraisal import Appraisal
from conjury.games.first_class.bots.board_figures import describe_board
from conjury.games.first_class.bots.chances import final_chances
from conjury.games.first_class.bots.strategy import FirstClassStrategy
from conjury.games.first_class.rules.game import FirstClass
from conjury.games.first_class.rules.moves import REFUSE, TAKE_TILE
from conjury.games.first_class.rules.state import NOBODY, ROUNDS, TURNS_EACH, FirstClassState
from conjury.games.first_class.rules.turn import Choose

# A final lead of this size counts as 73% of a win. Margins teach more than wins alone would.
LEAD_SCALE: Final = 24.0
_CARDS_JUDGED: Final = 8
_OTHERS_JUDGED: Final = 4
_NEAR_ENOUGH: Final = 14.0
_ROUND_NAMES: Final[list[str]] = [f"round {number + 1}" for number in range(ROUNDS)]


class FirstClassAssessor(Assessor):
    def __init__(self, game: FirstClass) -> None:
        super().__init__(game)
        strategy, state, names = game.strategy(), game.start(0), FigureWriter()
        assert isinstance(strategy, FirstClassStrategy)
        assert isinstance(state, FirstClassState)
        self._advice = strategy
        self._letters = list(game.modules)
        self._write(state, names)
        self.columns = names.names[: len(names.names) // game.players]
        self.priors = {"lead": 1.0 / LEAD_SCALE / STEPS_A_UNIT, "safety": 1.0 / STEPS_A_UNIT}

    def stage(self, state: State) -> int:
        """A scoring phase is part of the turn before it."""
        assert isinstance(state, FirstClassState)
        turn = (state.round - 1) * TURNS_EACH * len(state.boards) + state.turns_done
        return turn if state.phase == "play" else turn - 1

    def outcome(self, state: State) -> list[float]:
        assert isinstance(state, FirstClassState)
        return final_chances(state, LEAD_SCALE)

    def candidates(self, state: State) -> list[int]:
        """Route cards and the tile pay late, so they are judged whatever they seem worth."""
        assert isinstance(state, FirstClassState)
        if not isinstance(state.decision, Choose):
            return self._advice.shortlist(state, _OTHERS_JUDGED, _NEAR_ENOUGH)
        moves = self._advice.shortlist(state, _CARDS_JUDGED, _NEAR_ENOUGH).copy()
        for move in state.current_moves():
            is_route = move < REFUSE and len(state.rules.cards[state.display[move]].cities) > 0
            if (is_route or move == TAKE_TILE) and move not in moves:
                moves.append(move)
        return moves

    def depths(self, state: State) -> list[int]:
        return [1, 2, 4] if isinstance(state.decision, Choose) else [1, 2]

    def practises(self, state: State) -> bool:
        return isinstance(state.decision, Choose)

    def describe(self, state: State) -> bytearray:
        assert isinstance(state, FirstClassState)
        figures = FigureWriter(len(state.boards) * len(self.columns))
        self._write(state, figures)
        return figures.cells

    def _write(self, state: FirstClassState, figures: FigureWriter) -> None:
        appraisals = [self._advice.appraisal(state, seat) for seat in range(len(state.boards))]
        totals = [appraisal.total() for appraisal in appraisals]
        mean = 0.0
        for total in totals:
            mean += total / len(totals)
        for seat, appraisal in enumerate(appraisals):
            figures.group = ""
            figures.put("lead", totals[seat] - mean)
            figures.put("still to come", totals[seat] - appraisal.board.points)
            _describe_time(state, seat, figures)
            describe_board(appraisal, figures)
            self._describe_modules(appraisal, figures)

    def _describe_modules(self, appraisal: Appraisal, figures: FigureWriter) -> None:
        bar = 0.0
        for place, module in enumerate(appraisal.modules):
            figures.group = self._letters[place]
            figures.put("worth", module.total(appraisal, 0.0))
            module.describe(appraisal, figures)
            bar += module.chance_of_bar(appraisal.state, appraisal.seat)
        figures.group = ""
        figures.put("safety", log(1.02 - min(1.0, bar)))


def _describe_time(state: FirstClassState, seat: int, figures: FigureWriter) -> None:
    players = len(state.boards)
    waits = (seat - state.active) % players
    this_round = (TURNS_EACH * players - state.turns_done - waits + players - 1) // players
    for number, name in enumerate(_ROUND_NAMES):
        figures.flag(name, state.round == number + 1)
    figures.put("turns left", float(this_round + (ROUNDS - state.round) * TURNS_EACH))
    figures.put("turns before scoring", float(this_round + state.round % 2 * TURNS_EACH))
    figures.put("turns in this round", float(this_round))
    figures.put("seats to wait for", float(waits))
    figures.put("place in next round", float((seat - state.next_first()) % players))
    figures.flag("tile taken", state.tile_holder != NOBODY)
