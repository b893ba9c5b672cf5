"""What a seat knows in Claim, and the worlds that fit it."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64, mypyc_attr

from conjury.engine import Knowledge, Rng, State
from conjury.engine.core.rng import blank
from conjury.games.claim.core.dealer import Dealer
from conjury.games.claim.core.hand import Hand, hand_of, take_out
from conjury.games.claim.core.journal import Recall, seen_by
from conjury.games.claim.core.model import BATTLE, NONE
from conjury.games.claim.core.recruit import Look
from conjury.games.claim.core.state import ClaimState
from conjury.games.claim.core.view import unseen_potions

# A buried card is in the deck, or with a seat unseen, or has surfaced there (`_SURFACED` + seat).
_DECK: Final = -1
_SURFACED: Final = 4


@mypyc_attr(serializable=True)
class Story:
    """One account of where the buried cards went, with a dealer for all the other cards."""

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
        self.artifact_counts = [len(player.artifacts) for player in state.seats]
        self.top = recall.top[::-1]
        self.deck_room = len(state.deck) - len(self.top)
        self.unseen = self._wipe_cards(recall)
        self.unseen_artifacts = self._wipe_artifacts()
        self.potion_places = unseen_potions(state)
        self.potion_values = sorted([state.potions[place] for place in self.potion_places])
        self._put_potions(known, self.potion_values)
        self.stories: list[Story] = []
        self._tell_stories(recall, sorted(recall.buried), [], 1)
        self.total_weight = sum([story.weight for story in self.stories])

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

    def _wipe_artifacts(self) -> list[int]:
        seen = [use[1] for use in self.known.used]
        for seat, player in enumerate(self.known.seats):
            if seat == self.viewer:
                seen += player.artifacts
            else:
                player.artifacts = ()
        return [n for n in range(len(self.known.rules.artifacts)) if n not in seen]

    def _put_potions(self, world: ClaimState, values: list[int]) -> None:
        potions = list(world.potions)
        for index, place in enumerate(self.potion_places):
            potions[place] = values[index]
        world.potions = tuple(potions)

    def _tell_stories(
        self, recall: Recall, buried: list[int], places: list[int], weight: int
    ) -> None:
        """Try every place for each buried card in turn. There are two such cards at most."""
        if len(places) == len(buried):
            self._add_story(recall, buried, places, weight)
            return
        if (deck_room := self.deck_room - places.count(_DECK)) > 0:
            self._tell_stories(recall, buried, [*places, _DECK], weight * deck_room)
        for seat, draws in enumerate(recall.late_draws):
            if (room := draws - places.count(seat) - places.count(_SURFACED + seat)) > 0:
                for place in (seat, _SURFACED + seat):
                    self._tell_stories(recall, buried, [*places, place], weight * room)

    def _add_story(self, recall: Recall, buried: list[int], places: list[int], weight: int) -> None:
        """Keep the account if the other cards can still be dealt round it."""
        known, faction = self.known, self.known.rules.cards.faction
        unseen = self.unseen.copy()
        surfaced = [cards.copy() for cards in recall.surfaced]
        room = [self.hand_sizes[seat] - len(p.hand) for seat, p in enumerate(known.seats)]
        lacks = [player.lacks for player in known.seats]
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
                if room[place] < 0 or (lacks[place] >> faction[card]) & 1:
                    return
        dealer = Dealer(unseen, faction, room, lacks)
        if dealer.is_possible():
            self.stories.append(Story(placed, dealer, weight))

    def sample(self, rng: Rng) -> State:
        world = self.known.clone()
        world.rng = rng.fork()
        self._deal_cards(world, self._pick_story(rng), rng)
        if world.artifacts_held > 0:
            self._deal_artifacts(world, rng)
        if self.potion_values:
            values = self.potion_values.copy()
            rng.shuffle(values)
            self._put_potions(world, values)
        decision = world.decision
        if isinstance(decision, Look) and decision.seat != self.viewer:
            world.peek(decision.seat, decision.depth)
        return world

    def _pick_story(self, rng: Rng) -> Story:
        index = NONE
        left = int(rng.below(self.total_weight))
        while left >= 0:
            index += 1
            left -= self.stories[index].weight
        return self.stories[index]

    def _deal_cards(self, world: ClaimState, story: Story, rng: Rng) -> None:
        seats = world.seats
        for card, place in story.placed:
            if place == _DECK:
                world.deck.append(card)
            else:
                player = seats[place]
                (player.held if world.phase == BATTLE else player.recruits).add(card)
        rest = story.dealer.deal([player.held for player in seats], rng)
        for seat, player in enumerate(seats):
            if seat != self.viewer:
                _fill(player.held, self.hand_sizes[seat], rest)
                _fill(player.recruits, self.follower_counts[seat], rest)
        if world.deck:
            rest.extend(world.deck)
            rng.shuffle(rest)
        rest.extend(self.top)
        world.deck = rest

    def _deal_artifacts(self, world: ClaimState, rng: Rng) -> None:
        unseen = self.unseen_artifacts.copy()
        rng.shuffle(unseen)
        for seat, player in enumerate(world.seats):
            if seat != self.viewer:
                dealt = [unseen.pop() for _ in range(self.artifact_counts[seat])]
                dealt.sort()
                player.artifacts = tuple(dealt)


def _fill(hand: Hand, size: i64, source: list[int]) -> None:
    while hand.size < size:
        hand.add(source.pop())
