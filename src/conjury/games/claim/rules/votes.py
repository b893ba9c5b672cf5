"""How the factions vote."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mypy_extensions import i64

from conjury.engine import Json
from conjury.games.claim.rules.cards import Cards
from conjury.games.claim.rules.model import NONE
from conjury.games.claim.rules.power import Power

if TYPE_CHECKING:
    from conjury.games.claim.rules.state import ClaimState


def ballots(state: ClaimState, piles: list[list[int]]) -> list[int]:
    """The side that each faction votes for, or `NONE`, given these score piles."""
    rules = state.rules
    piles = as_counted(state, piles)
    counts = _count_by_faction(rules.cards, piles)
    chosen: list[int] = []
    for faction in rules.cards.factions:
        side: i64 = NONE
        if not rules.hooks.has_own_vote[faction.number]:
            side = _clear_leader(rules.cards, piles, counts, faction.number)
        if side == NONE:
            side = faction.power.vote(state, bids(state, faction.power, piles))
        chosen.append(side)
    return chosen


def count_votes(state: ClaimState, piles: list[list[int]]) -> list[int]:
    """By side."""
    votes = [0] * len(piles)
    for side in ballots(state, piles):
        if side != NONE:
            votes[side] = votes[side] + 1  # compiled, `+=` on an item is a slow call
    return votes


def as_counted(state: ClaimState, piles: list[list[int]]) -> list[list[int]]:
    """The piles once powers have taken cards out of the vote, or moved them within it."""
    changers = state.rules.hooks.before_vote
    if changers:
        piles = [pile.copy() for pile in piles]
        for power in changers:
            power.before_vote(state, piles)
    return piles


def bids(state: ClaimState, power: Power, piles: list[list[int]]) -> list[list[int]]:
    """Each side's bid for the vote of the power's faction, from piles `as_counted`."""
    cards = state.rules.cards
    found: list[list[int]] = []
    for side, pile in enumerate(piles):
        count = 0
        ranks: list[int] = []
        for card in pile:
            if cards.faction[card] == power.faction:
                weight = power.weight(state, card, pile)
                if weight > 0:
                    count += weight
                    ranks.append(cards.rank[card])
        ranks.sort()
        ranks.reverse()
        found.append(power.bid(state, side, count, ranks))
    return found


def describe_counts(state: ClaimState) -> Json:
    """By faction: its `rule`, and for each side its `cards` with their weights and their `total`.

    A side with no bid has no total. `on_tie` says that ranks decide between equal totals.
    """
    cards, piles = state.rules.cards, as_counted(state, state.piles)
    counts: Json = {}
    for faction in cards.factions:
        power = faction.power
        made = bids(state, power, piles)
        totals = [abs(bid[0]) if bid else None for bid in made]
        side = power.vote(state, made)
        counts[faction.id] = {
            "rule": power.vote_rule(),
            "totals": totals,
            "on_tie": side != NONE and totals.count(totals[side]) > 1,
            "cards": [_describe_weights(state, power, pile) for pile in piles],
        }
    return counts


def _describe_weights(state: ClaimState, power: Power, pile: list[int]) -> list[Json]:
    return [
        {"card": state.name(card), "weight": power.weight(state, card, pile)}
        for card in sorted(pile)
        if state.rules.cards.faction[card] == power.faction
    ]


def describe_changes(state: ClaimState) -> list[Json]:
    """Step by step, the cards that `left` a side's pile for the count, and those that `joined`."""
    cards, piles = state.rules.cards, [pile.copy() for pile in state.piles]
    changes: list[Json] = []
    for power in state.rules.hooks.before_vote:
        before = [pile.copy() for pile in piles]
        power.before_vote(state, piles)
        for side, left in enumerate(before):
            joined: list[int] = []
            for card in piles[side]:
                if card in left:
                    left.remove(card)
                else:
                    joined.append(card)
            if left or joined:
                change: Json = {"faction": cards.factions[power.faction].id, "side": side}
                change["left"], change["joined"] = cards.names(left), cards.names(joined)
                changes.append(change)
    return changes


def _clear_leader(cards: Cards, piles: list[list[int]], counts: list[int], faction: i64) -> i64:
    """The side with most cards of the faction, or else with the highest. `NONE` if that is tied.

    That settles nearly every usual vote, far sooner than bids would.
    """
    leader: i64 = NONE
    most: i64 = 0
    is_tied = False
    sides: i64 = len(piles)
    for side in range(sides):
        count: i64 = counts[faction * sides + side]
        if count > most:
            leader, most, is_tied = side, count, False
        elif count == most and count > 0:
            gap = _highest(cards, piles[side], faction) - _highest(cards, piles[leader], faction)
            if gap >= 0:
                leader, is_tied = side, gap == 0
    return NONE if is_tied else leader


def _count_by_faction(cards: Cards, piles: list[list[int]]) -> list[int]:
    """How many cards lie in the piles: by faction, and within it by side."""
    sides: i64 = len(piles)
    counts = [0] * (len(cards.factions) * len(piles))
    faction_of = cards.faction_bytes
    for side in range(sides):
        for card in piles[side]:
            place = i64(faction_of[i64(card)]) * sides + side
            counts[place] = counts[place] + 1
    return counts


def _highest(cards: Cards, pile: list[int], faction: i64) -> i64:
    """The pile must have a card of the faction."""
    highest: i64 = -1
    faction_of = cards.faction_bytes
    for card in pile:
        if faction_of[i64(card)] == faction:
            highest = max(highest, i64(cards.rank[i64(card)]))
    return highest
