"""Cards that leave a hand unplayed: discarded, stolen or passed round. And looking at one."""

from __future__ import annotations

from typing import TYPE_CHECKING, ClassVar

from conjury.engine import Decision

if TYPE_CHECKING:
    from conjury.games.wands.rules.state import WandsState


class PickDiscard(Decision["WandsState"]):
    """`is_cost` says that the cards pay for the one on top of the stack."""

    kind: ClassVar[str] = "discard"

    def __init__(self, seat: int, left: int, is_cost: bool = False) -> None:
        self.seat = seat
        self.left = left
        self.is_cost = is_cost

    def moves(self, state: WandsState) -> list[int]:
        first = state.rules.moves.first_discard
        return [first + card for card in state.distinct_cards(self.seat)]

    def apply(self, state: WandsState, move: int) -> None:
        card = move - state.rules.moves.first_discard
        state.take_from_hand(self.seat, card)
        state.discards.append(card)
        if state.heard():
            told = {"seat": self.seat, "card": state.rules.ids[card]}
            state.tell("discard", told, reveals=True)
        if self.left > 1:
            state.push(PickDiscard(self.seat, self.left - 1, self.is_cost))

    def refusal(self, state: WandsState, move: int) -> str:
        card = move - state.rules.moves.first_discard
        if 0 <= card < len(state.rules.cards):
            return f"You hold no {state.rules.cards[card].name} to discard."
        return f"You must discard first: {self.left} more to go."


def shed(state: WandsState, seat: int, count: int) -> None:
    """Cards go face up to the discards: the whole hand, or else some at random."""
    by_chance = count < len(state.hands[seat])
    cards = _pull(state, seat, count)
    state.discards.extend(cards)
    if state.memory is not None:
        state.memory.after_showing(state.hands, seat, cards)
    if state.heard():
        told = {"seat": seat, "cards": state.names(cards), "random": by_chance}
        state.tell("shed", told, reveals=len(cards) > 0, chance=by_chance)


def steal(state: WandsState, thief: int, victim: int, count: int) -> None:
    """Only the two of them see which cards are taken."""
    by_chance = count < len(state.hands[victim])
    cards = _pull(state, victim, count)
    state.hands[thief] = sorted(state.hands[thief] + cards)
    if state.memory is not None and cards:
        state.memory.after_theft(state.hands, thief, victim, cards)
    if state.heard():
        told = {"seat": thief, "from": victim, "count": len(cards)}
        secret = {"cards": state.names(cards)}
        state.tell("steal", told, secret, (thief, victim), len(cards) > 0, by_chance)


def look(state: WandsState, looker: int, seat: int) -> None:
    """Everyone sees the looking, and only the looker sees the cards."""
    hand = state.hands[seat]
    if state.memory is not None:
        state.memory.after_look(state.hands, looker, seat)
    if state.heard():
        told = {"seat": looker, "at": seat, "count": len(hand)}
        state.tell("look", told, {"cards": state.names(hand)}, (looker, seat), len(hand) > 0)


def pass_round(state: WandsState, ring: list[int]) -> None:
    """All at once, each hand goes to the next seat of the ring, and the last to the first."""
    hands = [state.hands[seat] for seat in ring]
    for place, seat in enumerate(ring):
        state.hands[seat] = hands[place - 1]
        if not state.hands[seat]:
            state.was_empty[seat] = True
    if state.memory is not None:
        state.memory.after_passing(state.hands, ring)
    if state.heard():
        state.tell("swap", {"seats": ring.copy()}, reveals=True)
        for place, seat in enumerate(ring):
            told = {"seat": seat, "from": ring[place - 1], "count": len(state.hands[seat])}
            secret = {"cards": state.names(state.hands[seat])}
            state.tell("handed", told, secret, (seat, ring[place - 1]), reveals=True)


def _pull(state: WandsState, seat: int, count: int) -> list[int]:
    """Take cards out of a hand at random. Taking them all needs no chance."""
    hand = state.hands[seat]
    if count >= len(hand):
        state.hands[seat] = []
        state.was_empty[seat] = True
        return hand
    return sorted([hand.pop(state.rng.below(len(hand))) for _ in range(count)])
