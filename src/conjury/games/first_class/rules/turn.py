"""A round: three rows of six, and three turns each."""

from __future__ import annotations

from typing import ClassVar, Final

from conjury.engine import Decision, Step
from conjury.games.first_class.rules.actions import (
    CAR_OR_UPGRADE,
    NEW_CAR,
    UPGRADE_ANY,
    Gift,
    begin,
)
from conjury.games.first_class.rules.between_actions import (
    add_free_moves,
    apply_free_move,
    why_not_free,
)
from conjury.games.first_class.rules.cards import NO_CARD
from conjury.games.first_class.rules.lists import plus
from conjury.games.first_class.rules.moves import DISPLAY, END, REFUSE, SLOTS, TAKE, TAKE_TILE
from conjury.games.first_class.rules.scoring import FinalScore, begin_scoring
from conjury.games.first_class.rules.state import NOBODY, ROUNDS, TURNS_EACH, FirstClassState

TILE_COINS: Final = 2


class NewRound(Step[FirstClassState]):
    def __init__(self, number: int) -> None:
        self.number = number

    def run(self, state: FirstClassState) -> None:
        state.phase = "play"
        state.round = self.number
        state.turns_done = 0
        state.first = state.active = state.next_first()
        state.tile_holder = NOBODY
        deck = (self.number - 1) // 2
        state.decks = state.decks.copy()
        state.display = state.decks[deck][:DISPLAY]
        state.decks[deck] = state.decks[deck][DISPLAY:]
        if state.heard():
            told = {"round": self.number, "first": state.first, "cards": state.names(state.display)}
            state.tell("round", told, reveals=True)
        _begin_turn(state)


def _begin_turn(state: FirstClassState) -> None:
    seat = state.active = state.after(state.first, state.turns_done)
    if state.heard():
        state.tell("turn", {"seat": seat, "number": state.turns_done // len(state.boards) + 1})
    state.push(Choose(seat))


def end_round(state: FirstClassState) -> None:
    if state.round == ROUNDS:
        state.push(FinalScore())
    else:
        state.push(NewRound(state.round + 1))
    if state.round % 2 == 0:
        begin_scoring(state)


class Choose(Decision[FirstClassState]):
    """Take a card, refuse one, or take the start-player tile."""

    kind: ClassVar[str] = "turn"

    def moves(self, state: FirstClassState) -> list[int]:
        moves: list[int] = []
        display = state.display
        for slot in range(DISPLAY):
            if display[slot] != NO_CARD:
                moves.append(TAKE + slot)
        for place in range(len(moves)):
            moves.append(moves[place] + REFUSE)
        if state.tile_holder == NOBODY:
            moves.append(TAKE_TILE)
        add_free_moves(state, self.seat, moves)
        return moves

    def apply(self, state: FirstClassState, move: int) -> None:
        seat = self.seat
        if move > TAKE_TILE:
            state.push(self)
            apply_free_move(state, seat, move)
            return
        state.push(FinishTurn(seat))
        if move == TAKE_TILE:
            _take_tile(state, seat)
        elif move >= REFUSE:
            card = _lift(state, seat, move - REFUSE, "refuse")
            begin(state, seat, UPGRADE_ANY, "refusal", card)
        else:
            _carry_out(state, seat, _lift(state, seat, move - TAKE, "take"))

    def refusal(self, state: FirstClassState, move: int) -> str:
        if move < TAKE_TILE:
            return "That card is gone. Take or refuse one that is still on display."
        if move == TAKE_TILE:
            return "The start-player tile can be taken only once a round."
        return why_not_free(state, self.seat, move) or (
            "First take a card, refuse a card or take the start-player tile."
        )


def _lift(state: FirstClassState, seat: int, slot: int, how: str) -> int:
    """Move a card from the display to the seat's pile."""
    card, board = state.display[slot], state.boards[seat]
    state.display[slot] = NO_CARD
    board.pile = plus(board.pile, card)
    if state.heard():
        where = {"row": slot // SLOTS, "slot": slot % SLOTS}
        reduced = how == "take" and state.is_reduced(seat, card)
        state.tell(how, {"seat": seat, "card": state.name(card), **where, "reduced": reduced})
    _clear_if_spent(state, slot // SLOTS)
    return card


def _clear_if_spent(state: FirstClassState, row: int) -> None:
    """A row is cleared when it has lost one card for each player."""
    display = state.display
    gone = 0
    for slot in range(row * SLOTS, (row + 1) * SLOTS):
        if display[slot] == NO_CARD:
            gone += 1
    if gone < len(state.boards):
        return
    rest: list[int] = []
    for slot in range(row * SLOTS, (row + 1) * SLOTS):
        if display[slot] != NO_CARD:
            rest.append(display[slot])
            display[slot] = NO_CARD
    state.thrown = state.thrown + rest
    if state.heard():
        state.tell("clear", {"row": row, "cards": state.names(rest)})


def _carry_out(state: FirstClassState, seat: int, card: int) -> None:
    face = state.rules.cards[card]
    if face.cities:
        board = state.boards[seat]
        board.route = board.route + state.rules.cities_on[card]
        if state.heard():
            state.tell("route", {"seat": seat, "card": face.id, "cities": len(board.route)})
        return
    reduced = False
    for module in state.modules:
        if module.carry_out(state, seat, card):
            return
        if not reduced and module.reduces(state, seat, card):
            reduced = True
            module.on_reduced(state, seat, card)
    begin(state, seat, face.effects, "card", card, reduced)


def _take_tile(state: FirstClassState, seat: int) -> None:
    slot = 0
    while state.display[slot] == NO_CARD:
        slot += 1
    card = state.display[slot]
    state.display[slot] = NO_CARD
    state.thrown = plus(state.thrown, card)
    state.tile_holder = seat
    if state.heard():
        where = {"row": slot // SLOTS, "slot": slot % SLOTS}
        state.tell("tile", {"seat": seat, "card": state.name(card), **where})
    _clear_if_spent(state, slot // SLOTS)
    state.gain_coins(seat, TILE_COINS)
    if len(state.boards) >= 4:
        state.push(Gift(state.after(seat, 3), CAR_OR_UPGRADE, "tile"))
    if len(state.boards) >= 3:
        state.push(Gift(state.after(seat, 2), NEW_CAR, "tile"))


class FinishTurn(Decision[FirstClassState]):
    """After the turn's action: whatever is allowed between actions, then `end`."""

    kind: ClassVar[str] = "wind-up"

    def moves(self, state: FirstClassState) -> list[int]:
        moves = [END]
        add_free_moves(state, self.seat, moves)
        return moves

    def apply(self, state: FirstClassState, move: int) -> None:
        if move != END:
            state.push(self)
            apply_free_move(state, self.seat, move)
            return
        state.turns_done += 1
        state.refill_offer()
        if state.turns_done < TURNS_EACH * len(state.boards):
            _begin_turn(state)
        else:
            end_round(state)

    def refusal(self, state: FirstClassState, move: int) -> str:
        if move <= TAKE_TILE:
            return 'A turn has one card or the tile, and you have had yours. Close it with "end".'
        return why_not_free(state, self.seat, move) or (
            'Your action is over. Use any coins, or close the turn with "end".'
        )
