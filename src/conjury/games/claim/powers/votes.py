"""Other ways to count a vote, and powers that move cards just before it.

The stages before the vote are: fakes leave, discards are drawn, pairs leave, cards change faction.
"""

from __future__ import annotations

from typing import ClassVar, final

from conjury.games.claim.powers.sending import score_discards
from conjury.games.claim.rules.hooks import Component
from conjury.games.claim.rules.journal import Recall
from conjury.games.claim.rules.model import NONE
from conjury.games.claim.rules.power import NO_HISTORY, Power
from conjury.games.claim.rules.state import ClaimState
from conjury.games.claim.rules.votes import ballots


class VotePower(Power):
    def __init__(self) -> None:
        super().__init__(NO_HISTORY)


@final
class FewestWins(VotePower):
    """Of the sides that have any, the one with fewest gets the vote. Lower cards break a tie."""

    def bid(self, state: ClaimState, side: int, count: int, ranks: list[int]) -> list[int]:
        return [-count, *[-rank for rank in ranks[::-1]]] if count > 0 else []

    def vote_rule(self) -> str:
        return "fewest"


@final
class LongestRunWins(VotePower):
    """Sides compare their longest unbroken sequence of ranks: its length, then its height."""

    def bid(self, state: ClaimState, side: int, count: int, ranks: list[int]) -> list[int]:
        best: list[int] = []
        for top in ranks:
            length = 1
            while top >= length and top - length in ranks:  # a token below 0 joins no run
                length += 1
            if not best or length > best[0]:
                best = [length, top]
        return best

    def vote_rule(self) -> str:
        return "run"


@final
class CountsTwice(VotePower):
    """It counts twice if another card in its pile has its rank, or else if none has."""

    def __init__(self, if_matched: bool) -> None:
        super().__init__()
        self.if_matched = if_matched

    def weight(self, state: ClaimState, card: int, pile: list[int]) -> int:
        rank = state.rules.cards.rank
        is_matched = len([other for other in pile if rank[other] == rank[card]]) > 1
        return 2 if is_matched == self.if_matched else 1


@final
class CountsNothingFrom(VotePower):
    """The vote ignores every card from rank `least` up."""

    def __init__(self, least: int) -> None:
        super().__init__()
        self.least = least

    def weight(self, state: ClaimState, card: int, pile: list[int]) -> int:
        return 0 if state.rules.cards.rank[card] >= self.least else 1


@final
class Settled(Component):
    """Says that a power has acted at the end, and the `side` that won its vote, if that stands."""

    def __init__(self, power: Power, side: int) -> None:
        self.power = power
        self.side = side

    def copy(self) -> Component:
        return self

    def hide(self, state: ClaimState, viewer: int, recall: Recall) -> None:
        """It happened in plain sight."""


def _settled(state: ClaimState, power: Power) -> Settled | None:
    for component in state.components:
        if isinstance(component, Settled) and component.power is power:
            return component
    return None


@final
class HasFakes(VotePower):
    """Every rank hides one fake. Nobody knows which, and the vote does not count it.

    Nothing can tell a fake until then, so which it is is drawn only then.
    """

    def at_end(self, state: ClaimState) -> None:
        cards = state.rules.cards
        fakes: list[list[int]] = [[] for _ in state.piles]
        for card in sorted(set(cards.of_faction(cards.deck, self.faction))):
            sides = [side for side, pile in enumerate(state.piles) for c in pile if c == card]
            fake = int(state.rng.below(cards.deck.count(card)))
            if fake < len(sides):
                state.piles[sides[fake]].remove(card)
                state.discard(card)
                fakes[sides[fake]].append(card)
        state.components.append(Settled(self, NONE))
        told = {"faction": self.faction_id(state), "cards": [cards.names(own) for own in fakes]}
        state.tell("fakes", told, reveals=True, chance=True)

    def before_vote(self, state: ClaimState, piles: list[list[int]]) -> None:
        """Until the end, only a side with every copy of a rank is known to hold a fake."""
        cards = state.rules.cards
        for pile in piles if _settled(state, self) is None else []:
            for card in sorted(set(cards.of_faction(pile, self.faction))):
                if pile.count(card) == cards.deck.count(card):
                    pile.remove(card)


@final
class VoteScoresDiscards(Power):
    """This vote is held first, and earns its winner `count` of phase 1's discards.

    Its vote stands, whatever is drawn.
    """

    stage: ClassVar[int] = 1

    def __init__(self, count: int) -> None:
        super().__init__()
        self.count = count

    def at_end(self, state: ClaimState) -> None:
        side = ballots(state, state.piles)[self.faction]
        state.components.append(Settled(self, side))
        if side != NONE:
            score_discards(state, self, side, self.count)

    def vote(self, state: ClaimState, bids: list[list[int]]) -> int:
        settled = _settled(state, self)
        return super().vote(state, bids) if settled is None else settled.side


class PairsWith(VotePower):
    """It acts on a card of the `other` faction that has its rank, in the same pile."""

    def __init__(self, other: str) -> None:
        super().__init__()
        self.other = other

    def before_vote(self, state: ClaimState, piles: list[list[int]]) -> None:
        cards = state.rules.cards
        other = cards.number_of(self.other)
        for pile in piles:
            matches = cards.of_faction(pile, other)
            for card in cards.of_faction(pile, self.faction):
                alike = [match for match in matches if cards.rank[match] == cards.rank[card]]
                if alike and alike[0] in pile:
                    self.on_match(pile, card, alike[0])

    def on_match(self, pile: list[int], card: int, match: int) -> None:
        raise NotImplementedError


@final
class LeavesWith(PairsWith):
    """Both leave before the vote."""

    stage: ClassVar[int] = 2

    def on_match(self, pile: list[int], card: int, match: int) -> None:
        pile.remove(card)
        pile.remove(match)


@final
class DefectsTo(PairsWith):
    """At the vote it is a card of the other faction."""

    stage: ClassVar[int] = 3

    def on_match(self, pile: list[int], card: int, match: int) -> None:
        pile[pile.index(card)] = match
