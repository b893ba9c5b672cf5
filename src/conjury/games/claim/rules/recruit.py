"""Phase 1: the prizes, and how they become followers."""

from __future__ import annotations

from typing import ClassVar, Final

from mypy_extensions import i64

from conjury.engine import Decision, Step
from conjury.engine.wording import listed
from conjury.games.claim.rules.hand import without
from conjury.games.claim.rules.journal import TOOK, TURNED
from conjury.games.claim.rules.model import DECIDED, NONE, all_alike, distinct
from conjury.games.claim.rules.state import ClaimState


def turn_up_prizes(state: ClaimState) -> None:
    """A prize that nobody took stays on show, so every trick uses one card for each player."""
    while len(state.prizes) < state.rules.prize_count:
        card: i64 = state.deck.pop()
        state.prizes = [*state.prizes, card] if state.prizes else state.rules.alone[card]
        state.note(TURNED, 0, card)


def take_prize(state: ClaimState, seat: i64, card: i64) -> None:
    state.prizes = without(state.prizes, card)
    state.seats[seat].recruits.add(card)
    state.note(TOOK, seat, card)
    state.served += 1
    if state.heard():
        state.tell("take", {"seat": seat, "card": state.name(card)})


def next_in_line(state: ClaimState) -> i64:
    """The best-placed seat that has no follower from this trick yet, or `NONE`."""
    if state.served < len(state.seats):
        return state.placed(state.served)
    return NONE


def prize_titles(state: ClaimState) -> str:
    return listed([state.rules.cards.title(card) for card in distinct(sorted(state.prizes))], "or")


class SharePrizes(Step[ClaimState]):
    """Powers have had their say for the seats in the first `offered` places."""

    def __init__(self, offered: i64) -> None:
        self.offered = offered

    def run(self, state: ClaimState) -> None:
        while state.served < len(state.seats):
            prizes = state.prizes
            if state.rules.acts_before_follower and state.served >= self.offered:
                state.push(SharePrizes(state.served + 1))
                for power in state.rules.hooks.before_follower:
                    power.before_follower(state, next_in_line(state))
                return
            if not prizes:
                break
            seat = state.placed(state.served)
            if not all_alike(prizes):
                state.push(self)
                TakePrize(seat).run(state)
                return
            take_prize(state, seat, prizes[0])
        state.pause(DECIDED, SETTLE)


class TakePrize(Decision[ClaimState]):
    kind: ClassVar[str] = "take"

    def moves(self, state: ClaimState) -> list[int]:
        return distinct(sorted(state.prizes), state.rules.moves.take)

    def apply(self, state: ClaimState, move: int) -> None:
        take_prize(state, self.seat, move - state.rules.moves.take)

    def refusal(self, state: ClaimState, move: int) -> str:
        return f"It is your turn to take a prize as a follower: {prize_titles(state)}."


class LookAtDeck(Decision[ClaimState]):
    """A decision made in sight of the top `depth` cards of the deck."""

    def __init__(self, seat: int, depth: int) -> None:
        super().__init__(seat)
        self.depth = depth

    def run(self, state: ClaimState) -> None:
        seat = self.seat
        cards = state.peek(seat, self.depth)
        if state.heard():
            secret = {"cards": state.rules.cards.names(cards)}
            state.tell("look", {"seat": seat, "count": len(cards)}, secret, (seat,), reveals=True)
        state.decision = self


class Settle(Step[ClaimState]):
    """The blind card is drawn, and the played cards are discarded."""

    def run(self, state: ClaimState) -> None:
        seat = next_in_line(state)
        if seat != NONE:
            state.draw_follower(seat)
        played = state.trick
        state.trick = []
        if not state.is_used_up:
            for play in played:
                state.discard(play.card)
        for play in played:
            if play.power.acts_on_discard:
                play.power.on_discard(state, play)
        if state.heard():
            state.tell("clear", {})
        state.rules.next_trick.run(state)


SHARE_PRIZES: Final = SharePrizes(0)
SETTLE: Final = Settle()
