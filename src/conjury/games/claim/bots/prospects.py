"""How likely each side is to win, judged as phase 2 begins."""

from __future__ import annotations

from mypy_extensions import i64

from conjury.games.claim.bots import features as f
from conjury.games.claim.bots.advice import Advice
from conjury.games.claim.bots.card_values import CardValues
from conjury.games.claim.bots.linear_model import LinearModel, shares
from conjury.games.claim.rules.model import NONE
from conjury.games.claim.rules.state import ClaimState


def prospects(
    values: CardValues, model: LinearModel, advice: list[Advice], state: ClaimState
) -> list[float]:
    """By side, summing to 1."""
    return shares(
        [side_score(values, model, advice, state, side) for side in range(len(state.piles))], 1.0
    )


def side_score(
    values: CardValues, model: LinearModel, advice: list[Advice], state: ClaimState, side: i64
) -> float:
    cards = state.rules.cards
    ours: list[int] = []
    theirs: list[int] = []
    total = 0.0
    for seat in range(i64(len(state.seats))):
        player = state.seats[seat]
        if state.side(seat) != side:
            theirs.extend(player.hand)
            continue
        ours.extend(player.hand)
        total += model.weigh(0, f.FIRST_LEAD, float(seat == state.leader))
        for power in values.shapes.tokens:
            raised = len(cards.of_faction(player.hand, power.faction)) * power.count(state, seat)
            total += model.weigh(power.faction, f.TOKENS, 0.2 * float(raised))
        for expansion in advice:
            total = expansion.add_prospects(model, state, seat, total)
    if len(state.seats) > 2:
        ours.sort()
        theirs.sort()
    rival = 1.0 / float(len(state.piles) - 1)
    for faction in range(i64(len(cards.factions)) - 1, -1, -1):
        scored = 0.0
        for other in range(i64(len(state.piles))):
            for card in state.piles[other]:
                if cards.faction[i64(card)] == faction:
                    scored += 1.0 if other == side else -rival
        total += _faction_score(
            values, model, faction, cards.first[faction], ours, theirs, scored, rival
        )
    return total


def _faction_score(
    values: CardValues,
    model: LinearModel,
    faction: i64,
    lowest: i64,
    ours: list[int],
    theirs: list[int],
    scored: float,
    rival: float,
) -> float:
    """Takes the faction's cards off the ends of `ours` and `theirs`, from the highest down."""
    count = heights = high_heights = their_count = their_heights = masters = covers = 0.0
    while True:
        own: i64 = ours[-1] if ours else NONE
        other: i64 = theirs[-1] if theirs else NONE
        if own < lowest and other < lowest:
            break
        if own > other:
            height = values.height[i64(ours.pop())]
            count += 1.0
            heights += height
            high_heights += height * height * height
            if their_count == 0.0:
                masters += 1.0
        else:
            their_count += 1.0
            their_heights += values.height[i64(theirs.pop())]
            if covers < count:
                covers += 1.0
    return weigh_faction(
        model,
        faction,
        scored,
        rival,
        (count, heights, high_heights),
        (their_count, their_heights),
        masters,
        covers,
    )


def weigh_faction(
    model: LinearModel,
    faction: i64,
    scored: float,
    rival: float,
    ours: tuple[float, float, float],
    theirs: tuple[float, float],
    masters: float,
    covers: float,
) -> float:
    """`ours` and `theirs` have a count of cards, the sum of their heights, and of those cubed."""
    count, heights, high_heights = ours
    their_count, their_heights = theirs
    more_cards = count - rival * their_count + scored
    more_height = heights - rival * their_heights + 0.5 * scored
    total = model.weigh(faction, f.FOLLOWERS, 0.3 * count)
    total += model.weigh(faction, f.HEIGHTS, heights - 0.5 * count)
    total += model.weigh(faction, f.HIGH_HEIGHTS, high_heights - 0.25 * count)
    total += model.weigh(faction, f.VOID, float(count == 0.0))
    total += model.weigh(faction, f.SCORED, levelled(0.3 * scored))
    total += model.weigh(faction, f.MORE_CARDS, levelled(0.5 * more_cards))
    total += model.weigh(faction, f.MORE_HEIGHT, levelled(more_height))
    total += model.weigh(faction, f.MASTERS, 0.3 * min(masters, their_count))
    total += model.weigh(faction, f.COVERS, 0.3 * covers)
    return total + model.weigh(faction, f.TOP_CARD, float(masters > 0.0))


def levelled(lead: float) -> float:
    """From -1 to 1: a vote is won only once, however great the lead."""
    return lead / (1.0 + abs(lead))
