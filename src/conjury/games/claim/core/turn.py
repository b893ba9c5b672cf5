"""A player's turn to play a card, and what they may do first."""

from __future__ import annotations

from typing import ClassVar

from mypy_extensions import i64

from conjury.engine import Decision
from conjury.engine.errors import listed
from conjury.games.claim.core.model import (
    FOLLOWS,
    NONE,
    TURN,
    UNMARKED,
    Charm,
    Marks,
)
from conjury.games.claim.core.pieces import ON_PLAY
from conjury.games.claim.core.potions import drink, may_drink, why_not_drunk
from conjury.games.claim.core.state import ClaimState
from conjury.games.claim.core.trick import PLAY_ON
from conjury.games.claim.core.view import describe_play
from conjury.games.claim.core.windows import use_artifact, why_not_used, with_uses


class Turn(Decision[ClaimState]):
    """Play a card. After a potion or an artifact, it is still this seat's turn."""

    kind: ClassVar[str] = "play"

    def moves(self, state: ClaimState) -> list[int]:
        player = state.seats[i64(self.seat)]
        moves = playable(state, player.hand)
        if may_drink(state, player):
            moves.append(state.rules.moves.potion)
        if state.artifacts_held > 0:
            return with_uses(state, self.seat, TURN, moves)
        return moves

    def apply(self, state: ClaimState, move: int) -> None:
        potion = state.rules.moves.potion
        if move < potion:
            _play(state, self.seat, move)
            state.carry_on(PLAY_ON)
            return
        state.push(self)
        if move == potion:
            drink(state, self.seat)
        else:
            use_artifact(state, self.seat, move)

    def refusal(self, state: ClaimState, move: int) -> str:
        moves, cards = state.rules.moves, state.rules.cards
        if move >= moves.use:
            return why_not_used(state, self.seat, TURN, move)
        if move == moves.potion:
            return why_not_drunk(state.seats[self.seat])
        if move == moves.pass_:
            return "You cannot pass on your turn: play a card."
        if move > moves.pass_:
            return "It is your turn to play a card to the trick."
        if move not in state.seats[self.seat].hand:
            return f"You do not hold {cards.title(move)}."
        led = cards.factions[state.led]
        wild = [
            _a(other.name)
            for other in cards.factions
            if other.number != led.number and other.standing(led) == FOLLOWS
        ]
        instead = f" (or play {listed(wild, 'or')})" if wild else ""
        return f"You hold {_a(led.name)}, so you must follow with one{instead}."


def _a(noun: str) -> str:
    return f"an {noun}" if noun[0] in "AEIOU" else f"a {noun}"


def must_follow(state: ClaimState) -> bool:
    marks = state.marks
    return state.led != NONE and not marks.free and marks.guise != state.led


def playable(state: ClaimState, hand: list[int]) -> list[int]:
    """The cards that follow if the hand has any of the led faction itself, and otherwise all."""
    cards = state.rules.cards
    if must_follow(state):
        standing = cards.standing[state.led]
        low, high = cards.first[state.led], cards.first[state.led + 1]
        following: list[int] = []
        previous, is_bound = NONE, False
        for card in hand:
            if card >= high and not is_bound:
                break
            if standing[card] == FOLLOWS and card != previous:
                following.append(card)
                previous = card
                is_bound = is_bound or card >= low
        if is_bound:
            return following
    return cards.each_once(hand)


def _play(state: ClaimState, seat: i64, card: i64) -> None:
    cards, player = state.rules.cards, state.seats[seat]
    if must_follow(state) and cards.standing[state.led][card] != FOLLOWS:
        player.lacks |= 1 << state.led
    marks = state.marks
    state.marks = UNMARKED
    if len(player.charms) > 0:
        marks = _spend_charms(state, seat, marks)
    state.shed(seat, card)
    play = state.lay(seat, card, marks)
    if state.heard():
        told = describe_play(state, play)
        told["leads"] = len(state.trick) == 1
        state.tell("play", told, reveals=True)
    if play.hooks & ON_PLAY:
        cards.power[card].on_play(state, play)


def _spend_charms(state: ClaimState, seat: int, marks: Marks) -> Marks:
    player = state.seats[seat]
    lasting: list[Charm] = []
    for charm in player.charms:
        marks = marks.changed(charm.source, charm.amount)
        if charm.plays > 1:
            lasting.append(Charm(charm.source, charm.amount, charm.plays - 1, charm.card))
        elif charm.card != NONE:
            state.discards.append(charm.card)
    player.charms = tuple(lasting)
    return marks
