"""What a seat knows in First Class, and the worlds that fit it."""

from __future__ import annotations

from conjury.engine import Knowledge, Rng, State
from conjury.engine.core.rng import blank
from conjury.games.first_class.rules.cards import NO_CARD
from conjury.games.first_class.rules.lists import count, minus
from conjury.games.first_class.rules.state import FirstClassState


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

    Those who drafted after the seat hold cards that it passed on. The last of those went back
    into the pile, where it must still be unless a card like it has turned up since.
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
        self.later = later_drafters(state, seat)  # seats whose card is one of `passed`
        self.others: list[int] = []  # seats whose card could be any
        self.packet_size = 0  # of a packet that the seat is not holding
        self.unseen = state.end_pile.copy()
        known.end_pile = []
        known.returned = NO_CARD
        if not holds_packet(state, seat):
            self.packet_size = len(state.packet)
            self.unseen.extend(state.packet)
            known.packet = []
        if state.phase == "over":
            for other in self.later:
                self.passed.remove(state.drafted[other])
            self.later = []
        else:
            self._forget_drafted(seat)
        self.unseen.sort()
        self.turned_up = state.offer.copy()
        for board in state.boards:
            self.turned_up.extend(board.end_cards)
        self.any_returned = state.returned != NO_CARD
        self.may_be_returned = [
            card
            for card in self.passed
            if self.any_returned and self._may_have_gone_back(card, len(state.end_pile))
        ]

    def _forget_drafted(self, seat: int) -> None:
        drafted = self.known.drafted = self.known.drafted.copy()
        for other in range(len(drafted)):
            if other != seat and drafted[other] != NO_CARD:
                self.unseen.append(drafted[other])
                drafted[other] = NO_CARD
                if other not in self.later:
                    self.others.append(other)

    def _may_have_gone_back(self, card: int, pile_size: int) -> bool:
        if card in self.turned_up:
            return _holds_all(self.unseen, minus(self.passed, card))
        return pile_size > 0 and _holds_all(self.unseen, self.passed)

    def sample(self, rng: Rng) -> State:
        world = self.known.clone()
        world.rng = rng.fork()
        world.decks = [_shuffled(deck, rng) for deck in world.decks]
        self._deal_end_cards(world, rng)
        for module in world.modules:
            module.imagine(world, rng)
        return world

    def _deal_end_cards(self, world: FirstClassState, rng: Rng) -> None:
        pile, passed = self.unseen.copy(), _shuffled(self.passed, rng)
        buried = False
        if self.may_be_returned:
            world.returned = rng.pick(self.may_be_returned)
            passed.remove(world.returned)
            buried = count(self.turned_up, world.returned) == 0
            if buried:
                pile.remove(world.returned)
        for card in passed:
            pile.remove(card)
        rng.shuffle(pile)
        world.drafted = world.drafted.copy()
        for seat in self.others:
            world.drafted[seat] = pile.pop()
        for seat in self.later:
            world.drafted[seat] = passed.pop()
        if self.packet_size > 0:
            world.packet = sorted(passed or [pile.pop() for _ in range(self.packet_size)])
        if buried:
            pile.insert(rng.below(len(pile) + 1), world.returned)
        elif self.any_returned and world.returned == NO_CARD:
            world.returned = rng.pick(pile + self.turned_up)
        world.end_pile = pile


def _holds_all(cards: list[int], wanted: list[int]) -> bool:
    return all(count(cards, card) >= count(wanted, card) for card in wanted)


def _shuffled(cards: list[int], rng: Rng) -> list[int]:
    mixed = cards.copy()
    rng.shuffle(mixed)
    return mixed
