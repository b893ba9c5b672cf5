"""What a seat knows in First Class, and the worlds that fit it."""

from __future__ import annotations

from conjury.engine import SPECTATOR, Knowledge, Rng, State
from conjury.engine.core.rng import blank
from conjury.games.first_class.core.cards import NO_CARD
from conjury.games.first_class.core.lists import count, minus
from conjury.games.first_class.core.state import FirstClassState


def later_drafters(state: FirstClassState, seat: int) -> list[int]:
    """The seats that have kept a card out of those that this seat passed on."""
    if seat not in state.drafters:
        return []
    later = state.drafters[state.drafters.index(seat) + 1 :]
    return [other for other in later if state.drafted[other] != NO_CARD]


def holds_packet(state: FirstClassState, seat: int) -> bool:
    return state.phase == "draft" and seat == state.active and state.drafted[seat] == NO_CARD


def passed_on(state: FirstClassState, seat: int) -> list[int]:
    """The cards that the seat saw in the draft and did not keep, sorted."""
    if seat not in state.drafters or state.drafted[seat] == NO_CARD:
        return []
    cards = [state.drafted[other] for other in later_drafters(state, seat)] + state.packet
    if state.returned != NO_CARD:
        cards.append(state.returned)
    return sorted(cards)


class FirstClassKnowledge(Knowledge):
    """Everything but the order of the piles, the others' drafted cards and the modules' secrets.

    Those who drafted after the seat hold cards that it passed on, and the last of those went back
    into the pile. If that one has since turned up, it is known which it was.
    """

    def __init__(self, state: FirstClassState, seat: int) -> None:
        known = state.clone()
        known.rng = blank()
        known.stacked = 0
        known.decks = [sorted(deck) for deck in state.decks]
        for module in known.modules:
            module.forget(known, seat)
        self.known = known
        self.passed = passed_on(state, seat)
        self.later: list[int] = []  # seats whose card is one of `passed`
        self.others: list[int] = []  # seats whose card could be any
        self.packet_size = 0  # of a packet that the seat is not holding
        self.any_returned = state.returned != NO_CARD
        known.returned = NO_CARD
        unseen = state.end_pile.copy()
        if not holds_packet(state, seat):
            self.packet_size = len(state.packet)
            unseen.extend(state.packet)
            known.packet = []
        if state.phase != "over":
            self.later = later_drafters(state, seat)
            known.drafted = state.drafted.copy()
            for other, card in enumerate(state.drafted):
                if other != seat and card != NO_CARD:
                    unseen.append(card)
                    known.drafted[other] = NO_CARD
                    if other not in self.later:
                        self.others.append(other)
        elif seat != SPECTATOR:
            known.returned = state.returned
            self.any_returned = False
            self.passed = []
        unseen.sort()
        known.end_pile = []
        for card in self.passed:
            if count(self.passed, card) > count(unseen, card):
                known.returned = card
                self.any_returned = False
        if known.returned != NO_CARD and self.passed:
            self.passed = minus(self.passed, known.returned)
        for card in self.passed:
            unseen.remove(card)
        self.unseen = unseen

    def sample(self, rng: Rng) -> State:
        world = self.known.clone()
        world.rng = rng.fork()
        world.decks = [_shuffled(deck, rng) for deck in world.decks]
        self._deal_end_cards(world, rng)
        for module in world.modules:
            module.imagine(world, rng)
        return world

    def _deal_end_cards(self, world: FirstClassState, rng: Rng) -> None:
        pile, passed = _shuffled(self.unseen, rng), _shuffled(self.passed, rng)
        world.drafted = world.drafted.copy()
        for seat in self.others:
            world.drafted[seat] = pile.pop()
        for seat in self.later:
            world.drafted[seat] = passed.pop()
        if self.packet_size > 0:
            world.packet = sorted(passed or [pile.pop() for _ in range(self.packet_size)])
        elif self.any_returned and passed:
            world.returned = passed[0]
            pile.insert(rng.below(len(pile) + 1), world.returned)
        elif self.any_returned:
            places = pile + world.offer
            for board in world.boards:
                places.extend(board.end_cards)
            world.returned = rng.pick(places)
        world.end_pile = pile


def _shuffled(cards: list[int], rng: Rng) -> list[int]:
    mixed = cards.copy()
    rng.shuffle(mixed)
    return mixed
