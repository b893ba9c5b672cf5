"""A player's turn to play a card, and what they may do first."""

from __future__ import annotations

from typing import ClassVar, final

from mypy_extensions import i64

from conjury.engine import Decision, Rng
from conjury.engine.core.steps import is_among
from conjury.engine.wording import listed
from conjury.games.claim.core.hand import Group, Hand
from conjury.games.claim.core.journal import SHED
from conjury.games.claim.core.model import (
    FOLLOWS,
    NONE,
    TURN,
    UNMARKED,
    Charm,
    Marks,
    Play,
    Player,
)
from conjury.games.claim.core.pieces import ON_PLAY
from conjury.games.claim.core.potions import drink, may_drink, why_not_drunk
from conjury.games.claim.core.state import ClaimState
from conjury.games.claim.core.trick import PLAY_ON, pass_turn
from conjury.games.claim.core.view import describe_play
from conjury.games.claim.core.windows import use_artifact, why_not_used, with_uses


@final
class Turn(Decision[ClaimState]):
    """Play a card. After a potion or an artifact, it is still this seat's turn."""

    kind: ClassVar[str] = "play"

    def moves(self, state: ClaimState) -> list[int]:
        player = state.seats[i64(self.seat)]
        moves = player.held.among(playable(state, player.held))
        if may_drink(state, player):
            moves.append(state.rules.moves.potion)
        if state.artifacts_held > 0:
            return with_uses(state, self.seat, TURN, moves)
        return moves

    def copy_of_moves(self, state: ClaimState) -> list[int]:
        return self.moves(state)

    def allows(self, state: ClaimState, move: int) -> bool:
        if move >= state.rules.moves.potion:
            return is_among(move, state.current_moves())
        held = state.seats[i64(self.seat)].held
        return held.has(move) and playable(state, held).has(move)

    def random_move(self, state: ClaimState, rng: Rng) -> int:
        player = state.seats[i64(self.seat)]
        if not _has_only_cards(state, player):
            return rng.pick(state.current_moves())
        held = player.held
        return held.pick(playable(state, held), rng)

    def play_randomly(self, state: ClaimState, rng: Rng) -> None:
        state.advance(self.random_move(state, rng))
        while isinstance(turn := state.decision, Turn):
            seat = i64(turn.seat)
            player = state.seats[seat]
            if not _has_only_cards(state, player):
                return
            held = player.held
            _advance(state, seat, held.pick(playable(state, held), rng))

    def apply(self, state: ClaimState, move: int) -> None:
        if move < state.rules.moves.potion:
            _play(state, self.seat, move)
        else:
            self._prepare(state, move)

    def _prepare(self, state: ClaimState, move: int) -> None:
        state.push(self)
        if move == state.rules.moves.potion:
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


def _has_only_cards(state: ClaimState, player: Player) -> bool:
    """Whether the turn is sure to offer no potion and no artifact."""
    return state.artifacts_held == 0 and len(player.potions) == 0


def _advance(state: ClaimState, seat: i64, card: i64) -> None:
    """`State.advance` for a card, when no list of options was made."""
    state.decision = None
    _play(state, seat, card)
    state.proceed()


def _a(noun: str) -> str:
    return f"an {noun}" if noun[0] in "AEIOU" else f"a {noun}"


def must_follow(state: ClaimState) -> bool:
    return state.led != NONE and not state.marks.free and state.marks.guise != state.led


def playable(state: ClaimState, held: Hand) -> Group:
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
        player.lacks |= 1 << state.led
    if state.heard():
        told = describe_play(state, play)
        told["leads"] = len(state.trick) == 1
        state.tell("play", told, reveals=True)
    if play.hooks & ON_PLAY:
        state.power(card).on_play(state, play)
    if state.decision is None:
        pass_turn(state)
    else:
        state.push(PLAY_ON)


def _shows_lack(state: ClaimState, play: Play) -> bool:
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
