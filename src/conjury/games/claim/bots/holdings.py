"""Where each faction's cards lie, and how a seat's compare with its rivals', as numbers."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from conjury.engine.core.assessor import FigureWriter
from conjury.games.claim.bots.card_values import CardValues
from conjury.games.claim.bots.linear_model import LinearModel
from conjury.games.claim.bots.prospects import levelled, weigh_faction
from conjury.games.claim.rules.model import NONE, RECRUIT
from conjury.games.claim.rules.state import ClaimState

PROSPECTS_SCALE: Final = 10.0  # they are small numbers, and figures are coarse


@final
class OwnedCards:
    """Some cards and who has each, sorted by card. Those of a faction are one stretch."""

    def __init__(self, state: ClaimState, by_owner: list[list[int]]) -> None:
        keys: list[int] = []
        for owner in range(i64(len(by_owner))):
            for card in by_owner[owner]:
                if card < state.rules.card_count:
                    keys.append(int(i64(card) << 2 | owner))
        keys.sort()
        self.keys = keys
        self.starts: list[int] = []
        place: i64 = 0
        for first in state.rules.cards.first:
            while place < len(keys) and i64(keys[place]) >> 2 < first:
                place += 1
            self.starts.append(int(place))


@final
class Holdings:
    """The `armies` will play phase 2, and the `recruiters` are the hands of phase 1."""

    def __init__(self, state: ClaimState, values: CardValues, model: LinearModel) -> None:
        self.state = state
        self.model = model
        self.height = values.height
        hands = [player.hand for player in state.seats]
        is_early = state.phase == RECRUIT
        self.recruiters = OwnedCards(state, hands if is_early else [])
        self.armies = OwnedCards(
            state, [each.followers for each in state.seats] if is_early else hands
        )
        self.piles = OwnedCards(state, state.piles)
        self.to_win = OwnedCards(state, [state.deck, state.prizes] if is_early else [])


def describe_duel(holdings: Holdings, seat: i64, faction: i64, figures: FigureWriter) -> None:
    figures.group = "scored"
    lead = _describe_piles(holdings, holdings.state.side(seat), faction, figures)
    figures.group = "recruiters"
    _describe_hands(holdings, holdings.recruiters, seat, faction, lead, figures)
    figures.group = "army"
    _describe_hands(holdings, holdings.armies, seat, faction, lead, figures)
    figures.group = "to win"
    _describe_prizes(holdings, faction, figures)


def _describe_hands(
    holdings: Holdings,
    cards: OwnedCards,
    seat: i64,
    faction: i64,
    lead: float,
    figures: FigureWriter,
) -> None:
    state, side = holdings.state, holdings.state.side(seat)
    rival = 1.0 / float(len(state.piles) - 1)
    own = count = heights = highs = top = bottom = masters = 0.0
    theirs = their_heights = their_top = their_bottom = covers = covered = 0.0
    for place in range(i64(cards.starts[faction + 1]) - 1, i64(cards.starts[faction]) - 1, -1):
        key: i64 = cards.keys[place]
        height = holdings.height[key >> 2]
        if state.side(key & 3) == side:
            own += 1.0 if key & 3 == seat else 0.0
            top = height if count == 0.0 else top
            count, heights, bottom = count + 1.0, heights + height, height
            highs += height * height * height
            masters += 1.0 if theirs == 0.0 else 0.0
            covered += 1.0 if covered < theirs else 0.0
        else:
            their_top = height if theirs == 0.0 else their_top
            theirs, their_heights, their_bottom = theirs + 1.0, their_heights + height, height
            covers += 1.0 if covers < count else 0.0
    figures.put("cards", own)
    figures.put("partner's cards", count - own)
    figures.flag("void", own == 0.0)
    figures.put("heights", heights)
    figures.put("high heights", highs)
    figures.put("highest", top)
    figures.put("lowest", bottom)
    figures.put("masters", masters)
    figures.put("covers", covers)
    figures.put("covered", covered)
    figures.put("their cards", rival * theirs)
    figures.flag("their void", theirs == 0.0)
    figures.put("their heights", rival * their_heights)
    figures.put("their highest", their_top)
    figures.put("their lowest", their_bottom)
    figures.put("more cards", levelled(0.5 * (lead + count - rival * theirs)))
    ours, rivals = (count, heights, highs), (theirs, their_heights)
    fitted = weigh_faction(holdings.model, faction, lead, rival, ours, rivals, masters, covers)
    figures.put("prospects", PROSPECTS_SCALE * fitted)


def _describe_piles(holdings: Holdings, side: i64, faction: i64, figures: FigureWriter) -> float:
    """Returns the side's lead over the best of the others, in cards."""
    piles, armies = holdings.piles, holdings.armies
    own = first = second = top = their_top = 0.0
    first_rival: i64 = NONE
    for place in range(i64(piles.starts[faction]), i64(piles.starts[faction + 1])):
        key: i64 = piles.keys[place]
        if key & 3 == side:
            own, top = own + 1.0, holdings.height[key >> 2]
            continue
        their_top = holdings.height[key >> 2]
        if first_rival == NONE or first_rival == key & 3:
            first, first_rival = first + 1.0, key & 3
        else:
            second += 1.0
    theirs = first if first > second else second
    left = float(armies.starts[faction + 1] - armies.starts[faction])
    figures.put("cards", own)
    figures.put("their cards", theirs)
    figures.put("highest", top)
    figures.put("their highest", their_top)
    figures.put("lead", levelled(0.5 * (own - theirs)))
    figures.put("settled", 0.0 if abs(own - theirs) <= left else 1.0 if own > theirs else -1.0)
    return own - theirs


def _describe_prizes(holdings: Holdings, faction: i64, figures: FigureWriter) -> None:
    cards = holdings.to_win
    deck = deck_heights = prizes = prize_heights = 0.0
    for place in range(i64(cards.starts[faction]), i64(cards.starts[faction + 1])):
        key: i64 = cards.keys[place]
        if key & 3 == 0:
            deck, deck_heights = deck + 1.0, deck_heights + holdings.height[key >> 2]
        else:
            prizes, prize_heights = prizes + 1.0, prize_heights + holdings.height[key >> 2]
    figures.put("in the deck", deck)
    figures.put("heights in the deck", deck_heights)
    figures.put("prizes", prizes)
    figures.put("heights of prizes", prize_heights)
