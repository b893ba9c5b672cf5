"""What a player may do between actions: use coins, and whatever the modules allow."""

from __future__ import annotations

from typing import Final

from conjury.games.first_class.rules.actions import (
    END_CARD,
    NEW_CAR,
    ONE_STEP,
    UPGRADE_ANY,
    begin,
)
from conjury.games.first_class.rules.board import COLUMNS, FROM_COINS, MOST_CARS, TOP_LEVEL, Board
from conjury.games.first_class.rules.cards import Effects
from conjury.games.first_class.rules.moves import BUY, CAR, CASH, END_CARD_PRICE, PAYMENTS, SPEND
from conjury.games.first_class.rules.state import FirstClassState

PURCHASES: Final[list[Effects]] = [NEW_CAR, ONE_STEP, UPGRADE_ANY]
_USELESS: Final = (
    "A left coin buys a new car, and both your trains are complete.",
    "A middle coin buys a step, and neither your conductors nor your locomotive can move.",
    "A right coin buys an upgrade, and all your cars are worth 12.",
)


def _can_use(board: Board, column: int) -> bool:
    upper, lower = board.upper, board.lower
    if column == 0:
        return upper.cars < MOST_CARS or lower.cars < MOST_CARS
    if column == 1:
        return (
            board.locomotive < len(board.route)
            or upper.conductor < upper.last_place()
            or lower.conductor < lower.last_place()
        )
    return upper.cars_at(TOP_LEVEL) < upper.cars or lower.cars_at(TOP_LEVEL) < lower.cars


def add_free_moves(state: FirstClassState, seat: int, moves: list[int]) -> None:
    """`moves` must hold nothing above `end` yet."""
    board = state.boards[seat]
    coins = board.coins()
    if coins > 0:
        for column in range(3):
            if board.coins_in(column) > 0 and _can_use(board, column):
                moves.append(SPEND + column)
        for column in range(3):
            if board.coins_in(column) > 0:
                moves.append(CASH + column)
    if coins >= END_CARD_PRICE and state.offer:
        for way in range(len(PAYMENTS)):
            left, middle, right = PAYMENTS[way]
            if left <= board.left and middle <= board.middle and right <= board.right:
                moves.append(BUY + way)
    for module in state.modules:
        module.add_free_moves(state, seat, moves)


def apply_free_move(state: FirstClassState, seat: int, move: int) -> None:
    board = state.boards[seat]
    if move < CASH:
        board.pay(move - SPEND, 1)
        if state.heard():
            state.tell("spend", {"seat": seat, "column": COLUMNS[move - SPEND]})
        begin(state, seat, PURCHASES[move - SPEND], "coin")
    elif move < BUY:
        board.pay(move - CASH, 1)
        board.score(1, FROM_COINS)
        if state.heard():
            state.tell("cash", {"seat": seat, "column": COLUMNS[move - CASH]})
    elif move < CAR:
        left, middle, right = PAYMENTS[move - BUY]
        board.pay(0, left)
        board.pay(1, middle)
        board.pay(2, right)
        if state.heard():
            state.tell("buy", {"seat": seat, "coins": [left, middle, right]})
        begin(state, seat, END_CARD, "coin")
    else:
        for module in state.modules:
            if module.apply_free_move(state, seat, move):
                return


def why_not_free(state: FirstClassState, seat: int, move: int) -> str:
    """The rule against an illegal move between actions, or nothing if it belongs elsewhere."""
    board = state.boards[seat]
    if SPEND <= move < BUY:
        column = (move - SPEND) % 3
        if board.coins_in(column) == 0:
            return f"You have no coin in your {COLUMNS[column]} column."
        return _USELESS[column]
    if BUY <= move < CAR:
        if not state.offer:
            return "The offer is empty, so there is no game-end card to buy."
        if board.coins() < END_CARD_PRICE:
            return f"A game-end card costs {END_CARD_PRICE} coins, and you have {board.coins()}."
        return (
            f"You cannot pay that way: your columns hold {board.left}, {board.middle} and "
            f"{board.right} coins."
        )
    for module in state.modules:
        reason = module.why_not_free(state, seat, move)
        if reason:
            return reason
    return ""
