"""What a seat knows in Claim, and the worlds that fit it."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64, mypyc_attr

from conjury.engine import Knowledge, Rng, State
from conjury.engine.core.rng import blank
from conjury.games.claim.rules.dealer import Dealer
from conjury.games.claim.rules.hand import Hand, hand_of, take_out
from conjury.games.claim.rules.journal import Recall, seen_by
from conjury.games.claim.rules.model import BATTLE, NONE
from conjury.games.claim.rules.recruit import LookAtDeck
from conjury.games.claim.rules.state import ClaimState

# A buried card is in the deck, or with a seat unseen, or has surfaced there (`_SURFACED` + seat).
_DECK: Final = -1
_SURFACED: Final = 4


@mypyc_attr(serializable=True)
class Placement:
    """One way in which the buried cards may lie, with a dealer for all the other cards."""

    def __init__(self, placed: list[tuple[int, int]], dealer: Dealer, weight: int) -> None:
        self.placed = placed  # a card, and its seat or `_DECK`
        self.dealer = dealer
        self.weight = weight


class ClaimKnowledge(Knowledge):
    """The state with only the known cards left in other hands, and the rest as one pool."""

    def __init__(self, state: ClaimState, viewer: int) -> None:
        recall = Recall(state.journal, viewer, len(state.seats))
        known = self.known = state.clone()
        known.rng = blank()
        known.journal = seen_by(state.journal, viewer)
        self.viewer = viewer
        self.hand_sizes = [len(player.hand) for player in state.seats]
        self.follower_counts = [len(player.followers) for player in state.seats]
        self.top = recall.top[::-1]
        self.deck_room = len(state.deck) - len(self.top)
        self.unseen = self._wipe_cards(recall)
        for component in known.components:
            component.hide(viewer)
        self.placements: list[Placement] = []
        self._place_buried(recall, sorted(recall.buried), [], 1)
        self.total_weight = sum([placement.weight for placement in self.placements])

    def _wipe_cards(self, recall: Recall) -> list[int]:
        unseen = self.known.deck[: self.deck_room]
        self.known.deck = []
        for seat, player in enumerate(self.known.seats):
            if seat != self.viewer:
                unseen += player.hand + player.followers
                player.held = hand_of(recall.held[seat])
                player.recruits = hand_of(recall.recruited[seat])
                for card in player.hand + player.followers:
                    take_out(unseen, card)
        return sorted(unseen)

    def _place_buried(
        self, recall: Recall, buried: list[int], places: list[int], weight: int
    ) -> None:
        """Try every place for each buried card in turn. There are two such cards at most."""
        if len(places) == len(buried):
            self._add_placement(recall, buried, places, weight)
            return
        if (deck_room := self.deck_room - places.count(_DECK)) > 0:
            self._place_buried(recall, buried, [*places, _DECK], weight * deck_room)
        for seat, draws in enumerate(recall.late_draws):
            if (room := draws - places.count(seat) - places.count(_SURFACED + seat)) > 0:
                for place in (seat, _SURFACED + seat):
                    self._place_buried(recall, buried, [*places, place], weight * room)

    def _add_placement(
        self, recall: Recall, buried: list[int], places: list[int], weight: int
    ) -> None:
        """Keep the placement if the other cards can still be dealt round it."""
        known, faction = self.known, self.known.rules.cards.faction
        unseen = self.unseen.copy()
        surfaced = [cards.copy() for cards in recall.surfaced]
        room = [self.hand_sizes[seat] - len(p.hand) for seat, p in enumerate(known.seats)]
        lacks = [int(player.lacking) for player in known.seats]
        placed: list[tuple[int, int]] = []
        for index, card in enumerate(buried):
            place = places[index]
            source = surfaced[place - _SURFACED] if place >= _SURFACED else unseen
            if card not in source:
                return
            source.remove(card)
            if place >= _SURFACED:
                continue
            placed.append((card, place))
            if place != _DECK and known.phase == BATTLE:
                room[place] -= 1
                if room[place] < 0 or known.seats[place].lacks(faction[card]):
                    return
        dealer = Dealer(unseen, faction, room, lacks)
        if dealer.is_possible():
            self.placements.append(Placement(placed, dealer, weight))

    def sample(self, rng: Rng) -> State:
        world = self.known.clone()
        world.rng = rng.fork()
        self._deal_cards(world, self._pick_placement(rng), rng)
        for component in reversed(world.components):
            component.deal_hidden(self.viewer, rng)
        decision = world.decision
        if isinstance(decision, LookAtDeck) and decision.seat != self.viewer:
            world.peek(decision.seat, decision.depth)
        return world

    def _pick_placement(self, rng: Rng) -> Placement:
        index = NONE
        left = int(rng.below(self.total_weight))
        while left >= 0:
            index += 1
            left -= self.placements[index].weight
        return self.placements[index]

    def _deal_cards(self, world: ClaimState, placement: Placement, rng: Rng) -> None:
        seats = world.seats
        for card, place in placement.placed:
            if place == _DECK:
                world.deck.append(card)
            else:
                player = seats[place]
                (player.held if world.phase == BATTLE else player.recruits).add(card)
        rest = placement.dealer.deal([player.held for player in seats], rng)
        for seat, player in enumerate(seats):
            if seat != self.viewer:
                _fill(player.held, self.hand_sizes[seat], rest)
                _fill(player.recruits, self.follower_counts[seat], rest)
        if world.deck:
            rest.extend(world.deck)
            rng.shuffle(rest)
        rest.extend(self.top)
        world.deck = rest


def _fill(hand: Hand, size: i64, source: list[int]) -> None:
    while hand.size < size:
        hand.add(source.pop())
