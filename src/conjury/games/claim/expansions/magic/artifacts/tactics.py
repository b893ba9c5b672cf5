"""Rules of thumb for artifacts. One that is not named here is left for the search to find."""

from __future__ import annotations

from typing import Final

from conjury.games.claim.bots.card_values import (
    CardValues,
    standing_of,
    urgency,
    waiting_bonus,
)
from conjury.games.claim.bots.preview import TrickPreview
from conjury.games.claim.expansions.magic.artifacts.artifact import Artifact
from conjury.games.claim.expansions.magic.artifacts.course import Bow, Horse, Hourglass, Necklace
from conjury.games.claim.expansions.magic.artifacts.piles import Crown, FoolsCrystal, Runestone
from conjury.games.claim.expansions.magic.artifacts.ranks import (
    Axe,
    Boots,
    Ring,
    Shield,
    Stein,
    Sword,
)
from conjury.games.claim.expansions.magic.artifacts.results import Ball, Horn, Lantern, Spear, Staff
from conjury.games.claim.expansions.magic.artifacts.windows import Artifacts
from conjury.games.claim.rules.model import (
    ALL_PLAYED,
    BATTLE,
    DECIDED,
    FOLLOWS,
    NONE,
    ON_TURN,
    STANDING_WORTH,
    UNMARKED,
    Marks,
    PlayedCard,
)
from conjury.games.claim.rules.ranking import with_bonuses, without_bonuses
from conjury.games.claim.rules.state import ClaimState
from conjury.games.claim.rules.trick import strongest
from conjury.games.claim.rules.turn import playable_cards
from conjury.games.claim.rules.votes import count_votes

_HIGH: Final = 0.8  # a card of this height is likely to win its lead
_ENDGAME: Final = 3  # with this few cards in hand, an artifact is used before it is wasted
_CONTESTED: Final = 0.45


def merit(
    values: CardValues, state: ClaimState, artifacts: Artifacts, seat: int, move: int
) -> float:
    """Above 0 if the use is better than keeping the artifact for later."""
    artifact, window = artifacts.moves.artifact(move), artifacts.window
    argument = move - artifact.first_move
    if isinstance(artifact, Ball):
        return 1.0
    if state.phase != BATTLE:
        return 0.0
    if window == ON_TURN:
        return float(_suits_turn(values, state, seat, artifact, argument))
    if window == ALL_PLAYED:
        return float(_suits_table(values, state, seat, artifact, argument))
    if window == DECIDED:
        return _result_merit(values, state, seat, artifact, argument)
    return _pile_merit(values, state, seat, artifact, argument)


def is_pointless(state: ClaimState, artifacts: Artifacts, seat: int, move: int) -> bool:
    """Whether a use is hardly ever better than a pass or the same artifact's other uses."""
    artifact, window = artifacts.moves.artifact(move), artifacts.window
    argument = move - artifact.first_move
    if isinstance(artifact, Boots):
        return window != ON_TURN
    if isinstance(artifact, Axe):
        # A window is the only chance to catch the next leader's first card.
        return window != ON_TURN and (window != DECIDED or argument != state.next_leader)
    if isinstance(artifact, Shield):
        return window == ON_TURN
    if isinstance(artifact, Stein):
        if state.led != NONE:
            return argument != state.led
        return not state.seats[state.after(seat)].lacks(argument)
    return False


def cheapest_winner(values: CardValues, state: ClaimState, seat: int, marks: Marks) -> int:
    """The least card in hand that would be ahead in the trick with these marks, or `NONE`."""
    to_beat = _ahead(state).strength
    winners = [
        card
        for card in state.seats[seat].hand
        if _strength(values, state, seat, card, marks) > to_beat
    ]
    return values.worst(winners) if winners else NONE


def _strength(values: CardValues, state: ClaimState, seat: int, card: int, marks: Marks) -> int:
    if state.rules.bends_tricks:
        preview = TrickPreview(values, state, seat)
        return preview.with_card(card, without_bonuses(marks))[-1].strength
    rank = state.rules.cards.rank[card]
    return standing_of(state, card, marks) * STANDING_WORTH + rank + marks.bonus


def _ahead(state: ClaimState) -> PlayedCard:
    return state.trick[strongest(state.trick)]


def _is_behind(values: CardValues, state: ClaimState, seat: int) -> bool:
    """Whether an opponent is winning a trick that is worth having."""
    return state.side(_ahead(state).seat) != state.side(seat) and values.stake(state) > 0


def shortfall(values: CardValues, state: ClaimState, seat: int, any_follows: bool) -> int:
    """How many ranks the seat's best card lacks to take a trick that it wants. 0 if none."""
    if not _is_behind(values, state, seat) or _ahead(state).lowest_wins:
        return 0
    hand, rank = state.seats[seat].hand, state.rules.cards.rank
    best = -STANDING_WORTH
    for card in hand if any_follows else playable_cards(state, seat):
        standing = FOLLOWS if any_follows else standing_of(state, card, state.marks)
        bonus = with_bonuses(state, seat, card, UNMARKED).bonus if state.rules.bends_tricks else 0
        best = max(best, standing * STANDING_WORTH + rank[card] + bonus)
    return max(0, _ahead(state).strength + 1 - best - waiting_bonus(state, seat))


def _high_cards(values: CardValues, state: ClaimState, seat: int) -> int:
    return len([card for card in state.seats[seat].hand if values.height[card] >= _HIGH])


def _suits_turn(
    values: CardValues, state: ClaimState, seat: int, artifact: Artifact, argument: int
) -> bool:
    left = len(state.seats[seat].hand)
    if isinstance(artifact, Bow):
        return left <= 2 * _ENDGAME and _high_cards(values, state, seat) > 0
    if isinstance(artifact, Axe):
        return left <= 2 * _ENDGAME and state.latest(argument) == NONE
    if not state.trick:
        return isinstance(artifact, (Boots, Sword)) and left <= _ENDGAME
    if isinstance(artifact, Boots):
        return left <= _ENDGAME or 0 < shortfall(values, state, seat, False) <= 2
    if isinstance(artifact, Sword):
        return 0 < shortfall(values, state, seat, False) <= 3
    if isinstance(artifact, Ring) or (isinstance(artifact, Stein) and argument == state.led):
        return shortfall(values, state, seat, False) > 0 == shortfall(values, state, seat, True)
    return False


def _suits_table(
    values: CardValues, state: ClaimState, seat: int, artifact: Artifact, argument: int
) -> bool:
    if isinstance(artifact, (Boots, Axe)) or not _is_behind(values, state, seat):
        return False
    ahead, mine = _ahead(state), state.trick[state.latest(seat)]
    if isinstance(artifact, Shield):
        margin = 3 if state.latest(seat) < state.latest(ahead.seat) else 2
        is_close = ahead.strength - mine.strength <= margin
        return argument == ahead.seat and is_close and not ahead.lowest_wins
    if isinstance(artifact, Horse):
        return cheapest_winner(values, state, seat, mine.marks) != NONE
    if isinstance(artifact, (Necklace, Hourglass)):
        return seat == state.leader and _high_cards(values, state, seat) > 0
    return False


def _result_merit(
    values: CardValues, state: ClaimState, seat: int, artifact: Artifact, argument: int
) -> float:
    faction, left = state.rules.cards.faction, len(state.seats[seat].hand)
    patience = 0.0 if left < _ENDGAME else _CONTESTED
    if isinstance(artifact, Lantern):
        return 1.0
    if isinstance(artifact, Staff):
        wants_lead = left <= _ENDGAME or _high_cards(values, state, seat) >= 2
        return float(wants_lead and state.side(state.next_leader) != state.side(seat))
    if isinstance(artifact, Spear) and not values.goes_to_loser[argument]:
        return urgency(state, seat, faction[argument]) - patience
    if isinstance(artifact, Horn) and state.is_loser(seat) and state.latest(seat) != NONE:
        card = state.trick[state.latest(seat)].card
        if not values.goes_to_loser[card]:
            return urgency(state, seat, faction[card]) - patience
    return 0.0


def _pile_merit(
    values: CardValues, state: ClaimState, seat: int, artifact: Artifact, argument: int
) -> float:
    faction = state.rules.cards.faction
    if isinstance(artifact, Crown):
        piles = [pile.copy() for pile in state.piles]
        piles[state.side(seat)].append(state.rules.cards.token(artifact.id, argument))
        votes = count_votes(state, piles)
        mine = votes.pop(state.side(seat))
        return 100.0 + mine - max(votes) + 0.1 * mine
    if isinstance(artifact, FoolsCrystal):
        worst = values.worst(state.seats[seat].hand)
        return values.worth[argument] - values.worth[worst] - 4.0
    if isinstance(artifact, Runestone):
        spare = least_needed(state, seat, state.collecting(seat))
        return urgency(state, seat, argument) - urgency(state, seat, faction[spare]) - 0.3
    return 0.0


def least_needed(state: ClaimState, seat: int, cards: list[int]) -> int:
    faction = state.rules.cards.faction
    needs = [urgency(state, seat, faction[card]) for card in cards]
    return cards[needs.index(min(needs))]
