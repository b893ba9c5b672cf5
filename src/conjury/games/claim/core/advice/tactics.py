"""Rules of thumb for artifacts. One that is not named here is left for the search to find."""

from __future__ import annotations

from typing import Final

from conjury.games.claim.core.advice.judgement import (
    Judgement,
    standing_of,
    urgency,
    waiting_bonus,
)
from conjury.games.claim.core.artifacts.course import Bow, Horse, Hourglass, Necklace
from conjury.games.claim.core.artifacts.piles import Crown, FoolsCrystal, Runestone
from conjury.games.claim.core.artifacts.ranks import Axe, Boots, Ring, Shield, Stein, Sword
from conjury.games.claim.core.artifacts.results import Ball, Horn, Lantern, Spear, Staff
from conjury.games.claim.core.model import (
    BATTLE,
    FOLLOWS,
    NONE,
    RESULT,
    STANDING_WORTH,
    TABLE,
    Marks,
    Play,
)
from conjury.games.claim.core.pieces import Artifact
from conjury.games.claim.core.state import ClaimState
from conjury.games.claim.core.trick import strongest
from conjury.games.claim.core.turn import playable_cards
from conjury.games.claim.core.votes import count_votes

_HIGH: Final = 0.8  # a card of this height is likely to win its lead
_ENDGAME: Final = 3  # with this few cards in hand, an artifact is used before it is wasted
_CONTESTED: Final = 0.45


def merit(judge: Judgement, state: ClaimState, seat: int, move: int) -> float:
    """Above 0 if the use is better than keeping the artifact for later."""
    artifact, argument = state.rules.moves.artifact(move), state.rules.moves.argument(move)
    if isinstance(artifact, Ball):
        return 1.0
    if state.phase != BATTLE:
        return 0.0
    if state.window == 0:
        return float(_suits_turn(judge, state, seat, artifact, argument))
    if state.window == TABLE:
        return float(_suits_table(judge, state, seat, artifact, argument))
    if state.window == RESULT:
        return _result_merit(judge, state, seat, artifact, argument)
    return _pile_merit(judge, state, seat, artifact, argument)


def is_pointless(state: ClaimState, seat: int, move: int) -> bool:
    """Whether a use is hardly ever better than a pass or the same artifact's other uses."""
    artifact, argument = state.rules.moves.artifact(move), state.rules.moves.argument(move)
    if isinstance(artifact, Boots):
        return state.window != 0
    if isinstance(artifact, Axe):
        # A window is the only chance to catch the next leader's first card.
        return state.window != 0 and (state.window != RESULT or argument != state.next_leader)
    if isinstance(artifact, Shield):
        return state.window == 0
    if isinstance(artifact, Stein):
        if state.led != NONE:
            return argument != state.led
        return not (state.seats[state.after(seat)].lacks >> argument) & 1
    return False


def wants_potion(judge: Judgement, state: ClaimState, seat: int) -> bool:
    if state.phase != BATTLE:
        return False
    player = state.seats[seat]
    if len(player.hand) <= len(player.potions) + 1:
        return True
    return len(state.trick) > 0 and 0 < _shortfall(judge, state, seat, False) <= 2


def cheapest_winner(judge: Judgement, state: ClaimState, seat: int, marks: Marks) -> int:
    """The least card in hand that would be ahead in the trick with these marks, or `NONE`."""
    to_beat, rank = _ahead(state).strength, state.rules.cards.rank
    winners = [
        card
        for card in state.seats[seat].hand
        if standing_of(state, card, marks) * STANDING_WORTH + rank[card] + marks.bonus > to_beat
    ]
    return judge.worst(winners) if winners else NONE


def _ahead(state: ClaimState) -> Play:
    return state.trick[strongest(state.trick, 0)]


def _is_behind(judge: Judgement, state: ClaimState, seat: int) -> bool:
    """Whether an opponent is winning a trick that is worth having."""
    return state.side(_ahead(state).seat) != state.side(seat) and judge.stake(state) > 0


def _shortfall(judge: Judgement, state: ClaimState, seat: int, any_follows: bool) -> int:
    """How many ranks the seat's best card lacks to take a trick that it wants. 0 if none."""
    if not _is_behind(judge, state, seat):
        return 0
    hand, rank = state.seats[seat].hand, state.rules.cards.rank
    best = -STANDING_WORTH
    for card in hand if any_follows else playable_cards(state, seat):
        standing = FOLLOWS if any_follows else standing_of(state, card, state.marks)
        best = max(best, standing * STANDING_WORTH + rank[card])
    return max(0, _ahead(state).strength + 1 - best - waiting_bonus(state, seat))


def _high_cards(judge: Judgement, state: ClaimState, seat: int) -> int:
    return len([card for card in state.seats[seat].hand if judge.height[card] >= _HIGH])


def _suits_turn(
    judge: Judgement, state: ClaimState, seat: int, artifact: Artifact, argument: int
) -> bool:
    left = len(state.seats[seat].hand)
    if isinstance(artifact, Bow):
        return left <= 2 * _ENDGAME and _high_cards(judge, state, seat) > 0
    if isinstance(artifact, Axe):
        return left <= 2 * _ENDGAME and state.latest(argument) == NONE
    if not state.trick:
        return isinstance(artifact, (Boots, Sword)) and left <= _ENDGAME
    if isinstance(artifact, Boots):
        return left <= _ENDGAME or 0 < _shortfall(judge, state, seat, False) <= 2
    if isinstance(artifact, Sword):
        return 0 < _shortfall(judge, state, seat, False) <= 3
    if isinstance(artifact, Ring) or (isinstance(artifact, Stein) and argument == state.led):
        return _shortfall(judge, state, seat, False) > 0 == _shortfall(judge, state, seat, True)
    return False


def _suits_table(
    judge: Judgement, state: ClaimState, seat: int, artifact: Artifact, argument: int
) -> bool:
    if isinstance(artifact, (Boots, Axe)) or not _is_behind(judge, state, seat):
        return False
    ahead, mine = _ahead(state), state.trick[state.latest(seat)]
    if isinstance(artifact, Shield):
        margin = 3 if state.latest(seat) < state.latest(ahead.seat) else 2
        return argument == ahead.seat and ahead.strength - mine.strength <= margin
    if isinstance(artifact, Horse):
        return cheapest_winner(judge, state, seat, mine.marks) != NONE
    if isinstance(artifact, (Necklace, Hourglass)):
        return seat == state.leader and _high_cards(judge, state, seat) > 0
    return False


def _result_merit(
    judge: Judgement, state: ClaimState, seat: int, artifact: Artifact, argument: int
) -> float:
    faction, left = state.rules.cards.faction, len(state.seats[seat].hand)
    patience = 0.0 if left < _ENDGAME else _CONTESTED
    if isinstance(artifact, Lantern):
        return 1.0
    if isinstance(artifact, Staff):
        wants_lead = left <= _ENDGAME or _high_cards(judge, state, seat) >= 2
        return float(wants_lead and state.side(state.next_leader) != state.side(seat))
    if isinstance(artifact, Spear) and judge.battle_gain[argument] > 0:
        return urgency(state, seat, faction[argument]) - patience
    if isinstance(artifact, Horn) and state.is_loser(seat) and state.latest(seat) != NONE:
        card = state.trick[state.latest(seat)].card
        if judge.battle_gain[card] > 0:
            return urgency(state, seat, faction[card]) - patience
    return 0.0


def _pile_merit(
    judge: Judgement, state: ClaimState, seat: int, artifact: Artifact, argument: int
) -> float:
    faction = state.rules.cards.faction
    if isinstance(artifact, Crown):
        piles = [pile.copy() for pile in state.piles]
        piles[state.side(seat)].append(state.rules.cards.token(artifact, argument))
        votes = count_votes(state.rules.cards, piles)
        mine = votes.pop(state.side(seat))
        return 100.0 + mine - max(votes) + 0.1 * mine
    if isinstance(artifact, FoolsCrystal):
        worst = judge.worst(state.seats[seat].hand)
        return judge.worth[argument] - judge.worth[worst] - 4.0
    if isinstance(artifact, Runestone):
        spare = least_needed(state, seat, state.collecting(seat))
        return urgency(state, seat, argument) - urgency(state, seat, faction[spare]) - 0.3
    return 0.0


def least_needed(state: ClaimState, seat: int, cards: list[int]) -> int:
    faction = state.rules.cards.faction
    needs = [urgency(state, seat, faction[card]) for card in cards]
    return cards[needs.index(min(needs))]
