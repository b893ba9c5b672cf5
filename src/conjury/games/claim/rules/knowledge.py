"""What a seat knows in Claim, and the worlds that fit it."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64, mypyc_attr

from conjury.engine import Knowledge, Rng, State
from conjury.engine.core.rng import blank
from conjury.games.claim.rules.bitset import has
from conjury.games.claim.rules.dealer import Dealer
from conjury.games.claim.rules.hand import Hand, hand_of, take_out, without
from conjury.games.claim.rules.journal import Recall, seen_by
from conjury.games.claim.rules.model import BATTLE, NONE
from conjury.games.claim.rules.recruit import LookAtDeck
from conjury.games.claim.rules.state import ClaimState
from conjury.games.claim.rules.veils import Veils

# A buried card is in the deck, or with a seat unseen, or has surfaced there (`_SURFACED` + seat).
_DECK: Final = -1
_SURFACED: Final = 4


@mypyc_attr(serializable=True)
class Placement:
    """One way in which the buried cards may lie, with a dealer for all the other cards."""

    def __init__(self, placed: list[tuple[int, int]], led: int, dealer: Dealer, weight: int):
        self.placed = placed  # a card, and its seat or `_DECK`
        self.led = led  # a card that the leader must have had to lead one face down, or `NONE`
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
        for component in known.components:
            component.hide(known, viewer, recall)
        self.led_unseen = self._take_back_lead()
        self.hand_sizes = [len(player.hand) for player in known.seats]
        self.follower_counts = [len(player.followers) for player in known.seats]
        self.top = recall.top[::-1]
        self.unknown_burned = len(state.burned) - len(recall.burned)
        # Unseen discards came off the deck, so they are dealt along with it.
        self.deck_room = len(state.deck) - len(self.top) + self.unknown_burned
        self.unseen = self._wipe_cards(recall)
        self.placements: list[Placement] = []
        self._place_buried(recall, sorted(recall.buried), [], 1)
        self.total_weight = sum([placement.weight for placement in self.placements])

    def _take_back_lead(self) -> int:
        """Put another's face-down card back in its hand. Gives its faction, or `NONE`."""
        known = self.known
        veils = known.find(Veils)
        if veils is None or veils.face_down == NONE or known.leader == self.viewer:
            return NONE
        card, veils.face_down = veils.face_down, NONE
        known.seats[known.leader].held.add(card)
        return known.rules.cards.faction[card]

    def _wipe_cards(self, recall: Recall) -> list[int]:
        unseen = self.known.deck[: len(self.known.deck) - len(self.top)] + self.known.burned
        for card in recall.burned:
            take_out(unseen, card)
        self.known.deck = []
        self.known.burned = sorted(recall.burned)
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
        lacks = [int(p.lacking) | recall.lacking[seat] for seat, p in enumerate(known.seats)]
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
                is_lacked = has(lacks[place], faction[card])
                if room[place] < 0 or (is_lacked and not self._may_be_led(placed)):
                    return
        for led in self._possible_leads(unseen, placed):
            rest, space = unseen, room
            if led != NONE:
                rest, space = without(unseen, led), room.copy()
                space[known.leader] -= 1
            dealer = Dealer(rest, faction, space, lacks)
            if min(space) >= 0 and dealer.is_possible():
                self.placements.append(Placement(placed, led, dealer, weight))

    def _may_be_led(self, placed: list[tuple[int, int]]) -> bool:
        """Whether the last card placed may be the face-down lead, if a later play showed a lack."""
        card, place = placed[-1]
        if self.led_unseen == NONE or place != self.known.leader:
            return False
        return self._known_leads(placed) == [card]

    def _possible_leads(self, unseen: list[int], placed: list[tuple[int, int]]) -> list[int]:
        """The unseen cards that may lie face down, or `NONE` alone if none of them need to."""
        if self.led_unseen == NONE or self._known_leads(placed):
            return [NONE]
        return self.known.rules.cards.of_faction(unseen, self.led_unseen)

    def _known_leads(self, placed: list[tuple[int, int]]) -> list[int]:
        """The leader's known and placed cards of the faction that lies face down."""
        known = self.known
        held = known.seats[known.leader].hand
        if known.phase == BATTLE:
            held += [card for card, place in placed if place == known.leader]
        return known.rules.cards.of_faction(held, self.led_unseen)

    def sample(self, rng: Rng) -> State:
        world = self.known.clone()
        world.rng = rng.fork()
        self._deal_cards(world, self._pick_placement(rng), rng)
        if self.led_unseen != NONE:
            held = world.seats[world.leader].held
            card = rng.pick(world.rules.cards.of_faction(held.cards(), self.led_unseen))
            held.remove(card)
            world.component(Veils).face_down = card
        for component in reversed(world.components):
            component.deal_hidden(world, self.viewer, rng)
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
        if placement.led != NONE:
            seats[world.leader].held.add(placement.led)
        rest = placement.dealer.deal([player.held for player in seats], rng)
        for seat, player in enumerate(seats):
            if seat != self.viewer:
                _fill(player.held, self.hand_sizes[seat], rest)
                _fill(player.recruits, self.follower_counts[seat], rest)
        if world.deck:
            rest.extend(world.deck)
            rng.shuffle(rest)
        if self.unknown_burned > 0:
            world.burned = world.burned + [rest.pop() for _ in range(self.unknown_burned)]
        rest.extend(self.top)
        world.deck = rest


def _fill(hand: Hand, size: i64, source: list[int]) -> None:
    while hand.size < size:
        hand.add(source.pop())
