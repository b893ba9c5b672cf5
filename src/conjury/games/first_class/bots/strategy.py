"""Rules of thumb for First Class, and the advice that guides the search."""

from __future__ import annotations

from typing import Final

from conjury.engine import Rng, State, Strategy
from conjury.engine.core.strategy import Method
from conjury.games.first_class.bots.appraisal import NEVER, UNKNOWN, Appraisal, ModuleValues
from conjury.games.first_class.bots.chances import final_chances, winning_chances
from conjury.games.first_class.bots.routes import step_worth
from conjury.games.first_class.bots.weights import FirstClassWeights
from conjury.games.first_class.rules.actions import UPGRADE_ANY, Action, Guess
from conjury.games.first_class.rules.between_actions import PURCHASES
from conjury.games.first_class.rules.board import TOP_LEVEL
from conjury.games.first_class.rules.moves import (
    BUY,
    CAR,
    CASH,
    CITY,
    CONDUCTOR,
    DONE,
    END,
    END_CARD_PRICE,
    LOCOMOTIVE,
    PAYMENTS,
    REFUSE,
    SPEND,
    TAKE_TILE,
    UPGRADE,
)
from conjury.games.first_class.rules.parts import longest_leap
from conjury.games.first_class.rules.state import ROUNDS, FirstClassState
from conjury.games.first_class.rules.tallies import BonusCitiesReached
from conjury.games.first_class.rules.turn import TILE_COINS, Choose

# Worths are in points.
AT_ONCE: Final = 1000.0
WHIM: Final = 1.0  # the noise that breaks ties and varies playouts
BEGINNERS_WHIM: Final = 20.0  # how far a beginner may misjudge a card
CARDS_SEARCHED: Final = 5
OTHERS_SEARCHED: Final = 3
NEAR_ENOUGH: Final = 7.0  # a move further than this behind the best is not searched
LEAD_SCALE: Final = 14.0  # a lead of this size counts as 73% of a win


class FirstClassStrategy(Strategy):
    def __init__(self, modules: list[ModuleValues], weights: FirstClassWeights) -> None:
        self.modules = modules
        self.weights = weights

    def appraisal(self, state: FirstClassState, seat: int) -> Appraisal:
        return Appraisal(state, seat, self.modules, self.weights)

    def rule_of_thumb(self, state: State, rng: Rng) -> int:
        assert isinstance(state, FirstClassState)
        return _best_move(state, self, rng, WHIM)

    def beginner_move(self, state: State, rng: Rng) -> int:
        assert isinstance(state, FirstClassState)
        return _best_move(state, self, rng, BEGINNERS_WHIM)

    def method(self, state: State) -> Method:
        # The candidates differ by a few points, which show only on the same cards.
        return Method.FLAT

    def candidates(self, state: State) -> list[int]:
        assert isinstance(state, FirstClassState)
        most = CARDS_SEARCHED if isinstance(state.decision, Choose) else OTHERS_SEARCHED
        return self.shortlist(state, most, NEAR_ENOUGH)

    def shortlist(self, state: FirstClassState, most: int, margin: float) -> list[int]:
        """The `most` best moves that are within `margin` of the very best, which comes first."""
        moves = state.current_moves()
        if len(moves) == 1:
            return moves
        worths = _worths(state, self, moves)
        floor = max(worths) - margin
        chosen: list[int] = []
        while len(chosen) < most:
            best = _highest(worths)
            if chosen and worths[best] <= max(floor, NEVER):
                break
            chosen.append(moves[best])
            worths[best] = NEVER
        return chosen

    def playout(self, state: State, rng: Rng) -> list[float]:
        """Play out the round, with its scoring if it has one, and then judge the boards."""
        assert isinstance(state, FirstClassState)
        while not state.is_over() and not _is_freshly_dealt(state):
            state.advance(_best_move(state, self, rng, WHIM))
        if state.is_over():
            return final_chances(state, LEAD_SCALE)
        seats = range(len(state.boards))
        totals = [self.appraisal(state, seat).total() for seat in seats]
        bars = [0.0] * len(totals)
        for module in self.modules:
            for seat in seats:
                bars[seat] += module.chance_of_bar(state, seat)
        return winning_chances(totals, bars, LEAD_SCALE)

    def is_guess(self, state: State) -> bool:
        return isinstance(state.decision, Guess)

    def effort(self) -> float:
        return 0.2


def _is_freshly_dealt(state: FirstClassState) -> bool:
    return state.turns_done == 0 and isinstance(state.decision, Choose)


def _highest(worths: list[float]) -> int:
    best = 0
    for place in range(1, len(worths)):
        if worths[place] > worths[best]:
            best = place
    return best


def _best_move(state: FirstClassState, strategy: FirstClassStrategy, rng: Rng, whim: float) -> int:
    moves = state.current_moves()
    if len(moves) == 1:
        return moves[0]
    if isinstance(state.decision, Guess):
        return rng.pick(moves)
    if len(moves) == 2 and isinstance(state.decision, Action):
        return moves[1] if moves[0] == DONE else moves[0]
    worths = _worths(state, strategy, moves)
    for place in range(len(moves)):
        worths[place] += (whim if moves[place] <= TAKE_TILE else 0.05 * whim) * rng.fraction()
    return moves[_highest(worths)]


def _worths(state: FirstClassState, strategy: FirstClassStrategy, moves: list[int]) -> list[float]:
    decision = state.decision
    assert decision is not None
    appraisal = strategy.appraisal(state, decision.seat)
    choosing = isinstance(decision, Choose)
    worths: list[float] = []
    upgrade = appraisal.effects(UPGRADE_ANY, False) if choosing else 0.0
    for move in moves:
        if move < TAKE_TILE:
            worths.append(_card_worth(appraisal, move, upgrade))
        elif move == TAKE_TILE:
            going_first = appraisal.weights.start_tile if state.round < ROUNDS else 0.0
            worths.append(TILE_COINS * appraisal.coin() + going_first)
        elif choosing:
            # Moves between actions can wait until the card has shown what is needed.
            worths.append(NEVER)
        elif move < CAR:
            worths.append(_coin_worth(appraisal, move))
        elif move < CITY:
            worths.append(_part_worth(appraisal, move))
        else:
            worths.append(_other_worth(appraisal, move))
    return worths


def _card_worth(appraisal: Appraisal, move: int, upgrade: float) -> float:
    state = appraisal.state
    slot = move if move < REFUSE else move - REFUSE
    card = state.display[slot]
    for earlier in range(slot):
        if state.display[earlier] == card:
            return NEVER
    if move < REFUSE:
        return appraisal.taking(card)
    return upgrade + appraisal.in_pile(state.rules.cards[card]) - appraisal.weights.refusal


def _coin_worth(appraisal: Appraisal, move: int) -> float:
    """Beside ending the turn, which is worth 0."""
    state = appraisal.state
    last_chance = state.phase == "scoring" and state.round == ROUNDS
    coin = 1.0 if last_chance else appraisal.coin()
    if move == END:
        return 0.0
    if move < CASH:
        return (
            appraisal.effects(PURCHASES[move - SPEND], False)
            - coin
            - (0.0 if last_chance else appraisal.weights.thrift)
        )
    if move < BUY:
        return NEVER
    _, middle, right = PAYMENTS[move - BUY]
    price = END_CARD_PRICE * coin * appraisal.weights.end_card_price
    return appraisal.best_end_card() - price - 0.5 * middle - 2.0 * right


def _part_worth(appraisal: Appraisal, move: int) -> float:
    board = appraisal.board
    if move < UPGRADE:
        return appraisal.new_car(board.train(move - CAR), move - CAR) + _opens_the_way(appraisal)
    if move < CONDUCTOR:
        side, level = (move - UPGRADE) // TOP_LEVEL, (move - UPGRADE) % TOP_LEVEL
        action = appraisal.state.decision
        steps = longest_leap(action.parts, level) if isinstance(action, Action) else 1
        worth = appraisal.upgrade(board.train(side), side, level, steps)
        return worth + _opens_the_way(appraisal) * (TOP_LEVEL - level) / TOP_LEVEL
    if move < LOCOMOTIVE:
        return appraisal.conductor(board.train(move - CONDUCTOR), move - CONDUCTOR)
    return step_worth(appraisal, board) if move == LOCOMOTIVE else NEVER


def _opens_the_way(appraisal: Appraisal) -> float:
    """New cars and low upgrades go first in a mixed action, so that higher parts find a car."""
    action = appraisal.state.decision
    if not isinstance(action, Action) or action.reduced or len(action.parts) < 2:
        return 0.0
    first, last = action.parts[0], action.parts[-1]
    return 0.0 if first.notation() == last.notation() else 50.0


def _other_worth(appraisal: Appraisal, move: int) -> float:
    state = appraisal.state
    moves, cards = state.rules.moves, state.rules.cards
    if moves.is_city(move):
        bonus = state.rules.cities[appraisal.board.route[move - CITY]].bonus
        assert bonus is not None
        if any(isinstance(per.tally, BonusCitiesReached) for per in bonus.per):
            return 0.0  # last, since other cities and coins may take the locomotive further
        # Cities without parts are taken in order, since the search could not tell them apart.
        if not state.gives(appraisal.seat, bonus).parts:
            return AT_ONCE * 2.0 - 10.0 * move
        return 100.0 + _fit(appraisal, move)
    if moves.draft.has(move):
        return appraisal.end_card(cards[moves.draft.card(move)])
    if moves.end_card.has(move):
        card = cards[moves.end_card.card(move)]
        return appraisal.end_card(card) + appraisal.rough(card.effects)
    if moves.mail.has(move):
        return appraisal.effects(cards[moves.mail.card(move)].effects, False)
    for module in appraisal.modules:
        worth = module.move(appraisal, move)
        if worth != UNKNOWN:
            return worth
    return 0.0  # a move that no rule of thumb knows is left to the search


def _fit(appraisal: Appraisal, move: int) -> float:
    """How well a city's bonus suits the board now. One that suits it badly can wait."""
    bonus = appraisal.state.rules.cities[appraisal.board.route[move - CITY]].bonus
    assert bonus is not None
    return min(0.0, appraisal.effects(bonus, False) - appraisal.rough(bonus))
