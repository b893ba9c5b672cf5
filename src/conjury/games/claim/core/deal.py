"""The deal, and the parts of it that `arrange` may fix."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from conjury.engine import Rng
from conjury.engine.arrange import Arrangement
from conjury.engine.checks import whole_number
from conjury.engine.errors import OptionError
from conjury.engine.wording import quoted
from conjury.games.claim.core.hand import empty_hand, hand_of
from conjury.games.claim.core.model import BATTLE, RECRUIT, Player
from conjury.games.claim.core.state import ClaimState
from conjury.games.claim.core.trick import OPENING

if TYPE_CHECKING:
    from conjury.games.claim.core.game import Claim

ARTIFACTS_EACH: Final = 3
MAX_POTION: Final = 99


def deal(rules: Claim, rng: Rng, arrange: Arrangement | None) -> ClaimState:
    if arrange is not None:
        arrange.allow("hands", "deck", "potions", "artifacts", "first", "phase", "score_piles")
    state = _deal_cards(rules, rng, arrange)
    if rules.potions or arrange is not None:
        _deal_potions(state, arrange)
    if rules.artifacts or arrange is not None:
        _deal_artifacts(state, arrange)
    first = None if arrange is None else arrange.number("first", 0, rules.players - 1)
    state.leader = state.next_leader = int(rng.below(rules.players)) if first is None else first
    state.push(OPENING)
    return state


def _deal_cards(rules: Claim, rng: Rng, arrange: Arrangement | None) -> ClaimState:
    players, ids = rules.players, rules.cards.ids
    deck = rules.cards.deck.copy()
    hands: list[list[int]] | None = None
    piles: list[list[int]] | None = None
    top: list[int] = []
    phase = RECRUIT
    if arrange is not None:
        phase = arrange.number("phase", RECRUIT, BATTLE) or RECRUIT
        hands = arrange.card_lists("hands", players, deck, ids)
        top = arrange.cards("deck", deck, ids) or []
        # A Crown or Runestone that lies in a pile is a card beyond the deck's own.
        pool = deck + list(range(rules.cards.count, len(ids)))
        piles = arrange.card_lists("score_piles", rules.sides, pool, ids, partial=True)
        deck = [card for card in pool if card < rules.cards.count]
    rng.shuffle(deck)
    if hands is None:
        size = min(rules.hand_size, len(deck) // players)
        if phase == RECRUIT:
            size = min(size, (len(deck) + len(top)) // (2 * players))
        hands = [deck[seat * size : (seat + 1) * size] for seat in range(players)]
        deck = deck[players * size :]
    else:
        _check_hands(hands, len(deck) + len(top), phase)
    for card in reversed(top):
        deck.append(card)
    seats = [Player(hand_of(hand), empty_hand()) for hand in hands]
    state = ClaimState(rules, rng, seats, deck, piles or [[] for _ in range(rules.sides)])
    state.phase = phase
    return state


def _check_hands(hands: list[list[int]], deck_size: int, phase: int) -> None:
    if len({len(hand) for hand in hands}) > 1:
        raise OptionError("arrange.hands must all be of one length.")
    needed = len(hands) * len(hands[0])
    if phase == RECRUIT and needed > deck_size:
        raise OptionError(
            f"arrange.hands would recruit {needed} followers in phase 1, "
            f"but leave only {deck_size} cards in the deck."
        )


def _deal_potions(state: ClaimState, arrange: Arrangement | None) -> None:
    pile = state.rules.potions.copy()
    top: list[int] = []
    for item in [] if arrange is None else arrange.items("potions") or []:
        value = whole_number(item, "Each of arrange.potions", -MAX_POTION, MAX_POTION)
        if value not in pile:
            cause = "" if state.rules.potions else " Potions come with the Wizards."
            raise OptionError(f"arrange.potions: no potion of {quoted(value)} is left.{cause}")
        pile.remove(value)
        top.append(value)
    state.rng.shuffle(pile)
    state.potions = tuple(top + pile)


def _deal_artifacts(state: ClaimState, arrange: Arrangement | None) -> None:
    rules = state.rules
    pile = [artifact.number for artifact in rules.artifacts]
    held: list[list[int]] | None = None
    if arrange is not None:
        _spend_scored_artifacts(state, pile)
        if not pile and any(arrange.items("artifacts") or []):
            raise OptionError("arrange.artifacts needs the option artifacts to be true.")
        ids = [artifact.id for artifact in rules.artifacts]
        held = arrange.card_lists("artifacts", rules.players, pile, ids, partial=True)
    if held is None:
        if not pile:
            return
        state.rng.shuffle(pile)
        held = [[pile.pop() for _ in range(ARTIFACTS_EACH)] for _ in state.seats]
    for seat, artifacts in enumerate(held):
        state.seats[seat].artifacts = tuple(sorted(artifacts))
        state.artifacts_held += len(artifacts)


def _spend_scored_artifacts(state: ClaimState, pile: list[int]) -> None:
    """One that was arranged into a score pile has been used, by that side."""
    for side, scored in enumerate(state.piles):
        for artifact in state.rules.artifacts:
            found = [card for card in scored if state.name(card).startswith(f"{artifact.id}:")]
            for _ in found:
                if artifact.number not in pile:
                    raise OptionError(f"arrange.score_piles names the {artifact.name} twice.")
                pile.remove(artifact.number)
                state.used = (*state.used, (side, artifact.number))
