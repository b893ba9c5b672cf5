"""A player's turn to play a card, and what they may do first."""

from __future__ import annotations

from typing import ClassVar, final

from mypy_extensions import i64

from conjury.engine import Decision, Rng
from conjury.engine.core.steps import is_among
from conjury.engine.wording import listed
from conjury.games.claim.rules import bitset
from conjury.games.claim.rules.hand import CardGroup, Hand
from conjury.games.claim.rules.journal import SHED
from conjury.games.claim.rules.model import (
    FOLLOWS,
    NONE,
    UNMARKED,
    Charm,
    Marks,
    PlayedCard,
)
from conjury.games.claim.rules.state import ClaimState
from conjury.games.claim.rules.trick import PLAY_ON, pass_turn
from conjury.games.claim.rules.view import describe_play


@final
class Turn(Decision[ClaimState]):
    """Play a card. After any other move, it is still this seat's turn."""

    kind: ClassVar[str] = "play"

    def moves(self, state: ClaimState) -> list[int]:
        player = state.seats[i64(self.seat)]
        moves = player.held.among(playable(state, player.held))
        if player.extras > 0:
            for component in state.components:
                component.add_turn_moves(state, self.seat, moves)
        return moves

    def copy_of_moves(self, state: ClaimState) -> list[int]:
        return self.moves(state)

    def allows(self, state: ClaimState, move: int) -> bool:
        if move >= state.rules.card_count:
            return is_among(move, state.current_moves())
        held = state.seats[i64(self.seat)].held
        return held.has(move) and playable(state, held).has(move)

    def random_move(self, state: ClaimState, rng: Rng) -> int:
        player = state.seats[i64(self.seat)]
        if player.extras > 0:
            return rng.pick(state.current_moves())
        held = player.held
        return held.pick(playable(state, held), rng)

    def apply(self, state: ClaimState, move: int) -> None:
        if move < state.rules.card_count:
            _play(state, self.seat, move)
            return
        state.push(self)
        for component in state.components:
            if component.make_turn_move(state, self.seat, move):
                return

    def refusal(self, state: ClaimState, move: int) -> str:
        cards = state.rules.cards
        if move >= cards.count:
            for expansion in state.rules.expansions:
                if reason := expansion.turn_refusal(state, self.seat, move):
                    return reason
            return "It is your turn to play a card to the trick."
        if not state.seats[self.seat].held.has(move):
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
    return state.led != NONE and not state.marks.free and state.marks.guise != state.led


def playable(state: ClaimState, held: Hand) -> CardGroup:
    """The cards that follow if the hand has any of the led faction itself, and otherwise all."""
    if must_follow(state):
        lead = state.rules.leads[state.led]
        if held.has_any(lead.own):
            return lead.following
    return state.rules.every_card


def playable_cards(state: ClaimState, seat: i64) -> list[int]:
    held = state.seats[seat].held
    return held.among(playable(state, held))


def _play(state: ClaimState, seat: i64, card: i64) -> None:
    player, marks = state.seats[seat], state.marks
    if marks is not UNMARKED:
        state.marks = UNMARKED
    if len(player.charms) > 0:
        marks = _spend_charms(state, seat, marks)
    player.held.remove(card)
    state.note(SHED, seat, card)
    play = state.lay(seat, card, marks)
    if play.standing != FOLLOWS and _shows_lack(state, play):
        player.lacking |= bitset.only(state.led)
    if state.heard():
        told = describe_play(state, play)
        told["leads"] = len(state.trick) == 1
        state.tell("play", told, reveals=True)
    if play.power.acts_on_play:
        play.power.on_play(state, play)
    if state.decision is None:
        pass_turn(state)
    else:
        state.push(PLAY_ON)


def _shows_lack(state: ClaimState, play: PlayedCard) -> bool:
    """Whether a card that does not follow was legal only for want of the led faction."""
    return not play.marks.free and not state.rules.leads[state.led].following.has(play.card)


def _spend_charms(state: ClaimState, seat: int, marks: Marks) -> Marks:
    player = state.seats[seat]
    lasting: list[Charm] = []
    for charm in player.charms:
        marks = marks.changed(charm.source, charm.amount)
        if charm.plays > 1:
            lasting.append(Charm(charm.source, charm.amount, charm.plays - 1, charm.card))
        elif charm.card != NONE:
            state.discard(charm.card)
    player.charms = tuple(lasting)
    return marks
