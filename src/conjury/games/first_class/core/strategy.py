"""Rules of thumb for First Class, and the advice that guides the search."""

from __future__ import annotations

from math import exp
from typing import Final

from conjury.engine import Rng, State, Strategy
from conjury.engine.core.strategy import Method
from conjury.games.first_class.core.actions import UPGRADE_ANY, Action
from conjury.games.first_class.core.board import TOP_LEVEL
from conjury.games.first_class.core.free import PURCHASES
from conjury.games.first_class.core.modules.magician.goodies import use_of
from conjury.games.first_class.core.modules.magician.pieces import KEEP, SHARE
from conjury.games.first_class.core.modules.magician.trick import Hide, Pick
from conjury.games.first_class.core.moves import (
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
from conjury.games.first_class.core.outlook import Outlook
from conjury.games.first_class.core.parts import longest_leap
from conjury.games.first_class.core.state import ROUNDS, FirstClassState
from conjury.games.first_class.core.turn import TILE_COINS, Choose

# Worths are in points.
NEVER: Final = -1000.0
AT_ONCE: Final = 1000.0
WHIM: Final = 1.0  # the noise that breaks ties and varies playouts
BEGINNERS_WHIM: Final = 20.0  # how far a beginner may misjudge a card
CARDS_SEARCHED: Final = 5
OTHERS_SEARCHED: Final = 3
NEAR_ENOUGH: Final = 7.0  # a move further than this behind the best is not searched
LEAD_SCALE: Final = 14.0  # a lead of this size counts as 73% of a win


class FirstClassStrategy(Strategy):
    def rule_of_thumb(self, state: State, rng: Rng) -> int:
        assert isinstance(state, FirstClassState)
        return _best_move(state, rng, WHIM)

    def beginner_move(self, state: State, rng: Rng) -> int:
        assert isinstance(state, FirstClassState)
        return _best_move(state, rng, BEGINNERS_WHIM)

    def method(self, state: State) -> Method:
        # The candidates differ by a few points, which show only on the same cards.
        return Method.FLAT

    def candidates(self, state: State) -> list[int]:
        assert isinstance(state, FirstClassState)
        moves = state.current_moves()
        if len(moves) == 1:
            return moves
        worths = _worths(state, moves)
        most = CARDS_SEARCHED if isinstance(state.decision, Choose) else OTHERS_SEARCHED
        floor = max(worths) - NEAR_ENOUGH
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
            state.advance(_best_move(state, rng, WHIM))
        seats = range(len(state.boards))
        if state.is_over():
            totals = [float(board.points) for board in state.boards]
        else:
            totals = [Outlook(state, seat).total() for seat in seats]
        top = max(totals)
        weights = [exp(max(-30.0, (total - top) / LEAD_SCALE)) for total in totals]
        whole = 0.0
        for weight in weights:
            whole += weight
        return [weight / whole for weight in weights]

    def is_guess(self, state: State) -> bool:
        return isinstance(state.decision, (Hide, Pick))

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


def _best_move(state: FirstClassState, rng: Rng, whim: float) -> int:
    moves = state.current_moves()
    if len(moves) == 1:
        return moves[0]
    if isinstance(state.decision, (Hide, Pick)):
        return rng.pick(moves)
    if len(moves) == 2 and isinstance(state.decision, Action):
        return moves[1] if moves[0] == DONE else moves[0]
    worths = _worths(state, moves)
    for place in range(len(moves)):
        worths[place] += (whim if moves[place] <= TAKE_TILE else 0.05 * whim) * rng.fraction()
    return moves[_highest(worths)]


def _worths(state: FirstClassState, moves: list[int]) -> list[float]:
    decision = state.decision
    assert decision is not None
    outlook = Outlook(state, decision.seat)
    choosing = isinstance(decision, Choose)
    worths: list[float] = []
    upgrade = outlook.effects(UPGRADE_ANY, False) if choosing else 0.0
    for move in moves:
        if move < TAKE_TILE:
            worths.append(_card_worth(outlook, move, upgrade))
        elif move == TAKE_TILE:
            worths.append(TILE_COINS * outlook.coin() + (2.0 if state.round < ROUNDS else 0.0))
        elif choosing:
            # Coins and contracts can wait until the card has shown what is needed.
            worths.append(NEVER)
        elif move < CAR:
            worths.append(_coin_worth(outlook, move))
        elif move < CITY:
            worths.append(_part_worth(outlook, move))
        else:
            worths.append(_other_worth(outlook, move))
    return worths


def _card_worth(outlook: Outlook, move: int, upgrade: float) -> float:
    state = outlook.state
    slot = move if move < REFUSE else move - REFUSE
    card = state.display[slot]
    for earlier in range(slot):
        if state.display[earlier] == card:
            return NEVER
    if move < REFUSE:
        return outlook.taking(card)
    return upgrade + outlook.in_pile(state.rules.cards[card]) - 3.0


def _coin_worth(outlook: Outlook, move: int) -> float:
    """Beside ending the turn, which is worth 0."""
    state = outlook.state
    last_chance = state.phase == "scoring" and state.round == ROUNDS
    coin = 1.0 if last_chance else outlook.coin()
    if move == END:
        return 0.0
    if move < CASH:
        return (
            outlook.effects(PURCHASES[move - SPEND], False) - coin - (0.0 if last_chance else 1.0)
        )
    if move < BUY:
        return NEVER
    _, middle, right = PAYMENTS[move - BUY]
    return outlook.best_end_card() - END_CARD_PRICE * coin - 0.5 * middle - 2.0 * right


def _part_worth(outlook: Outlook, move: int) -> float:
    board = outlook.board
    if move < UPGRADE:
        return outlook.new_car(board.train(move - CAR), move - CAR) + _opens_the_way(outlook)
    if move < CONDUCTOR:
        side, level = (move - UPGRADE) // TOP_LEVEL, (move - UPGRADE) % TOP_LEVEL
        action = outlook.state.decision
        steps = longest_leap(action.parts, level) if isinstance(action, Action) else 1
        worth = outlook.upgrade(board.train(side), side, level, steps)
        return worth + _opens_the_way(outlook) * (TOP_LEVEL - level) / TOP_LEVEL
    if move < LOCOMOTIVE:
        return outlook.conductor(board.train(move - CONDUCTOR), move - CONDUCTOR)
    return outlook.locomotive(board) if move == LOCOMOTIVE else NEVER


def _opens_the_way(outlook: Outlook) -> float:
    """New cars and low upgrades go first in a mixed action, so that higher parts find a car."""
    action = outlook.state.decision
    if not isinstance(action, Action) or action.reduced or len(action.parts) < 2:
        return 0.0
    first, last = action.parts[0], action.parts[-1]
    return 0.0 if first.notation() == last.notation() else 50.0


def _other_worth(outlook: Outlook, move: int) -> float:
    state = outlook.state
    moves, cards = state.rules.moves, state.rules.cards
    if moves.is_city(move):
        bonus = state.rules.cities[outlook.board.route[move - CITY]].bonus
        assert bonus is not None
        # Cities without parts are taken in order, since the search could not tell them apart.
        if not state.gives(outlook.seat, bonus).parts:
            return AT_ONCE * 2.0 - 10.0 * move
        return 100.0 + _fit(outlook, move)
    if moves.draft.has(move):
        return outlook.end_card(cards[moves.draft.card(move)])
    if moves.end_card.has(move):
        card = cards[moves.end_card.card(move)]
        return outlook.end_card(card) + outlook.rough(card.effects)
    if moves.mail.has(move):
        return outlook.effects(cards[moves.mail.card(move)].effects, False)
    contracts, celebrities = outlook.contracts, outlook.celebrities
    if contracts is not None and contracts.terms.fulfil.has(move):
        effects = cards[contracts.terms.fulfil.card(move)].effects
        waste = outlook.rough(effects) - outlook.effects(effects, False)
        return 30.0 if outlook.turns == 0.0 or state.phase == "scoring" else 5.0 - waste
    if celebrities is not None:
        if 0 <= move - celebrities.first_board < 2:
            return outlook.celebrity(move - celebrities.first_board)
        if 0 <= move - celebrities.first_post < moves.most_cities:
            return outlook.postcard(move - celebrities.first_post)
    return _trick_worth(outlook, move)


def _fit(outlook: Outlook, move: int) -> float:
    """How well a city's bonus suits the board now. One that suits it badly can wait."""
    bonus = outlook.state.rules.cities[outlook.board.route[move - CITY]].bonus
    assert bonus is not None
    return min(0.0, outlook.effects(bonus, False) - outlook.rough(bonus))


def _trick_worth(outlook: Outlook, move: int) -> float:
    magician, state = outlook.magician, outlook.state
    if magician is None:
        return 0.0
    cards = state.rules.cards
    if move == magician.props.accept:
        return outlook.effects(cards[magician.current].effects, False)
    if move == magician.props.refuse:
        return outlook.effects(UPGRADE_ANY, False)
    if 0 <= move - magician.props.give < len(state.boards):
        # It makes no odds who hides the Choice cards.
        return 0.0 if move == state.current_moves()[0] else NEVER
    use = use_of(magician, move)
    if use < 0:
        return 0.0  # a move that no rule of thumb knows is left to the search
    effects = cards[magician.props.uses[use].card(move)].effects
    if use == KEEP:
        return 200.0 + outlook.effects(effects, False)
    if use != SHARE:
        return 0.0
    rivals = len(state.boards) - 1
    worth = 100.0 + outlook.effects(effects, False)
    for places in range(1, rivals + 1):
        rival = Outlook(state, state.after(outlook.seat, places))
        worth -= max(rival.effects(effects, False), rival.unit) / rivals
    return worth
