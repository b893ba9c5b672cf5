"""How powers change the ranks and the order of a trick's cards, and how hidden ranks come out."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import i64

from conjury.games.claim.rules.journal import SHED
from conjury.games.claim.rules.model import NONE, Marks, PlayedCard
from conjury.games.claim.rules.power import Power
from conjury.games.claim.rules.view import describe_play

if TYPE_CHECKING:
    from conjury.games.claim.rules.state import ClaimState

BY_POWER_OF: Final = "power:"  # with a faction's id, the source of a rank change that it makes


def with_bonuses(state: ClaimState, seat: i64, card: i64, marks: Marks) -> Marks:
    """The marks of a card that is being played, with all that powers add to its rank."""
    for power in state.rules.hooks.bonus:
        marks = _changed(state, marks, power, power.bonus(state, seat, card, marks))
    return marks if state.rules.cards.is_veil[card] else _for_rank(state, seat, card, marks)


def without_bonuses(marks: Marks) -> Marks:
    """For marks that pass to another card, which earns its own."""
    kept = [change for change in marks.changes if not change[0].startswith(BY_POWER_OF)]
    if len(kept) == len(marks.changes):
        return marks
    return Marks(tuple(kept), sum([change[1] for change in kept]), marks.guise, marks.free)


def _for_rank(state: ClaimState, seat: i64, card: i64, marks: Marks) -> Marks:
    rank = state.rules.cards.rank[card]
    for power in state.rules.hooks.bonus_for_rank:
        marks = _changed(state, marks, power, power.bonus_for_rank(state, seat, rank))
    return marks


def _changed(state: ClaimState, marks: Marks, power: Power, amount: int) -> Marks:
    if amount == 0:
        return marks
    return marks.changed(BY_POWER_OF + state.rules.cards.factions[power.faction].id, amount)


def lead_in(state: ClaimState, plays: list[PlayedCard]) -> PlayedCard | None:
    """The card that leads the plays of this trick, unless it has been captured."""
    for capture in state.captures:
        if capture.was_lead:
            return None
    return plays[0]


def is_led_with(state: ClaimState, faction: i64, plays: list[PlayedCard]) -> bool:
    """Whether the faction was led, with its power, to these plays of this trick."""
    if state.rules.cards.calls[faction] != state.led:
        return False
    lead = lead_in(state, plays)
    return lead is not None and lead.marks.guise == NONE


def reordered(state: ClaimState, trick: list[PlayedCard]) -> list[PlayedCard]:
    """These plays as they stand, judged afresh: one card's change can alter another's standing."""
    plays = [state.judge(play.seat, play.card, play.marks) for play in trick]
    for power in state.rules.hooks.reorder:
        power.reorder(state, plays)
    return plays


def unveil_trick(state: ClaimState) -> None:
    """All have played, so every rank shows."""
    cards = state.rules.cards
    for place in range(len(state.trick)):
        veiled = state.trick[place]
        if cards.is_veil[veiled.card]:
            seat, card = veiled.seat, state.face_up(veiled.seat, veiled.card)
            if card not in cards.veil_of:
                state.note(SHED, seat, card)  # only now do the others see what left the hand
            play = state.replace(place, card, _for_rank(state, seat, card, veiled.marks))
            if state.heard():
                told = {**describe_play(state, play), "old": state.name(veiled.card)}
                state.tell("unveil", told, reveals=True)
