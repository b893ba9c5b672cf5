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
from conjury.games.claim.rules.veils import Veils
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
            return rng.pick(self.moves(state))
        held = player.held
        return held.pick(playable(state, held), rng)

    def play_randomly(self, state: ClaimState, rng: Rng) -> None:
        """The same as for any decision, but compiled here, its calls are direct ones."""
        move = self.random_move(state, rng)
        state.leave_decision()
        self.apply(state, move)
        state.proceed()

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
            for power in state.rules.hooks.powers:
                if reason := power.turn_refusal(state, self.seat, move):
                    return reason
            return "It is your turn to play a card to the trick."
        if not state.seats[self.seat].held.has(move):
            return f"You do not hold {cards.title(move)}."
        if state.led == NONE:
            barred = cards.factions[cards.faction[move]]
            return f"{barred.plural} were led to the last trick, so lead another faction."
        led = cards.factions[state.led]
        wild = [
            _a(other.name)
            for other in cards.factions
            if other.number != led.number and other.power.standing(led) == FOLLOWS
        ]
        instead = f" (or play {listed(wild, 'or')})" if wild else ""
        return f"You hold {_a(led.name)}, so you must follow with one{instead}."


def _a(noun: str) -> str:
    return f"an {noun}" if noun[0] in "AEIOU" else f"a {noun}"


def must_follow(state: ClaimState) -> bool:
    return state.led != NONE and not state.marks.free and state.marks.guise != state.led


def playable(state: ClaimState, held: Hand) -> CardGroup:
    """The cards that follow if the hand has any of the led faction itself, and otherwise all."""
    rules = state.rules
    if rules.bends_play:
        if state.is_play_free():
            return rules.every_card
        barred = barred_from_lead(state, state.marks)
        if barred != NONE and held.has_any(rules.leads[barred].others):
            return rules.leads[barred].others
    if must_follow(state):
        lead = rules.leads[state.led]
        if held.has_any(lead.own):
            return lead.following
    return rules.every_card


def barred_from_lead(state: ClaimState, marks: Marks) -> i64:
    """The faction that may not be led now by a player who holds another, or `NONE`."""
    if state.led == NONE and marks.guise == NONE:
        for power in state.rules.hooks.bars_lead:
            if power.bars_lead(state):
                return power.faction
    return NONE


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
    if state.rules.bends_play:
        play = _lay_amid_powers(state, seat, card, marks)
    else:
        state.note(SHED, seat, card)
        play = state.lay(seat, card, marks)
        if play.standing != FOLLOWS:
            _note_lacks(state, seat, card, marks)
    if state.heard():
        _tell_play(state, play, card)
    if play.power.acts_on_play:
        play.power.on_play(state, play)
    if state.decision is None:
        pass_turn(state)
    else:
        state.push(PLAY_ON)


def _lay_amid_powers(state: ClaimState, seat: i64, card: i64, marks: Marks) -> PlayedCard:
    """For a deck in which powers change what is legal, how cards stand, or what shows of them."""
    if not state.is_play_free():
        _note_lacks(state, seat, card, marks)
        _note_forced_lead(state, seat, card, marks)
    shown = _as_shown(state, card, marks)
    if shown == card:
        state.note(SHED, seat, card)
    return state.lay(seat, shown, marks)


def _tell_play(state: ClaimState, play: PlayedCard, card: i64) -> None:
    told = describe_play(state, play)
    told["leads"] = state.cards_played() == 1
    if play.card == card:
        state.tell("play", told, reveals=True)
    else:
        state.tell("play", told, {"face_down": state.name(card)}, (int(play.seat),), reveals=True)


def _note_lacks(state: ClaimState, seat: i64, card: i64, marks: Marks) -> None:
    """A card that does not follow is legal only for want of the led faction."""
    led = state.led
    is_bound = led != NONE and not marks.free and marks.guise != led
    if is_bound and not state.rules.leads[led].following.has(card):
        state.seats[seat].lacking |= bitset.only(led)


def _note_forced_lead(state: ClaimState, seat: i64, card: i64, marks: Marks) -> None:
    """A faction that is barred from the lead is led only for want of any other."""
    cards = state.rules.cards
    faction = cards.faction[card]
    if barred_from_lead(state, marks) == faction:
        others = [other for other in range(len(cards.factions)) if other != faction]
        state.seats[seat].lacking |= bitset.set_of(others)


def _as_shown(state: ClaimState, card: i64, marks: Marks) -> i64:
    """The card, or its back if it is led face down."""
    cards = state.rules.cards
    back: i64 = cards.back[cards.faction[card]]
    if back == NONE or state.led != NONE or marks.guise != NONE:
        return card
    state.component(Veils).face_down = card
    return back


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
