"""Artifacts that change the course of a trick before it is decided."""

from __future__ import annotations

from typing import ClassVar

from conjury.engine import Decision, Step
from conjury.games.claim.expansions.magic.artifacts.artifact import Artifact
from conjury.games.claim.expansions.magic.artifacts.windows import Artifacts
from conjury.games.claim.rules.model import ALL_PLAYED, BATTLE, NONE, ON_TURN, distinct
from conjury.games.claim.rules.state import NO_CAPTURES, ClaimState
from conjury.games.claim.rules.trick import PLAY_ON
from conjury.games.claim.rules.view import describe_play


class Bow(Artifact):
    id: ClassVar[str] = "bow"
    name: ClassVar[str] = "Lover's Bow"
    timing: ClassVar[str] = "when you are about to lead and hold at least two cards"
    text: ClassVar[str] = "Everyone plays two cards to this trick. The best single card wins."
    when: ClassVar[tuple[int, ...]] = (ON_TURN,)

    def fits(self, state: ClaimState, seat: int) -> bool:
        return not state.trick and all(player.held.size >= 2 for player in state.seats)

    def use(self, state: ClaimState, seat: int, argument: int) -> None:
        state.cards_each = 2


class Horse(Artifact):
    id: ClassVar[str] = "horse"
    name: ClassVar[str] = "Magician's Horse"
    timing: ClassVar[str] = "once all have played, if you still hold a card"
    text: ClassVar[str] = "Take back your card, and put any other from your hand in its place."
    when: ClassVar[tuple[int, ...]] = (ALL_PLAYED,)

    def fits(self, state: ClaimState, seat: int) -> bool:
        return state.seats[seat].held.size > 0 and state.latest(seat) != NONE

    def use(self, state: ClaimState, seat: int, argument: int) -> None:
        state.push(ReplaceCard(seat))


class ReplaceCard(Decision[ClaimState]):
    """The new card takes the old one's place in the trick, and its marks."""

    kind: ClassVar[str] = "horse"

    def moves(self, state: ClaimState) -> list[int]:
        return distinct(state.seats[self.seat].hand)

    def apply(self, state: ClaimState, move: int) -> None:
        place = state.latest(self.seat)
        old = state.trick[place]
        state.shed(self.seat, move)
        state.return_to_hand(self.seat, old.card)
        play = state.replace(place, state.face_up(self.seat, move), old.marks)
        if state.heard():
            told = {**describe_play(state, play), "old": state.name(old.card)}
            state.tell("replace", told, reveals=True)

    def refusal(self, state: ClaimState, move: int) -> str:
        return "The Horse replaces your card with one that is in your hand now: play one of those."


class Hourglass(Artifact):
    id: ClassVar[str] = "hourglass"
    name: ClassVar[str] = "Divine Hourglass"
    timing: ClassVar[str] = "once all have played"
    text: ClassVar[str] = "Everyone takes back their cards, and the trick starts again."
    when: ClassVar[tuple[int, ...]] = (ALL_PLAYED,)

    def use(self, state: ClaimState, seat: int, argument: int) -> None:
        state.component(Artifacts).close_window(Rewind())


class Rewind(Step[ClaimState]):
    def run(self, state: ClaimState) -> None:
        for capture in state.captures:
            pile = state.pile(capture.taker.seat)
            if capture.taken.card in pile:  # it may have been spent since
                pile.remove(capture.taken.card)
                state.trick.append(capture.taken)
        for play in state.trick:
            state.return_to_hand(play.seat, play.card)
        _lead_again(state, "rewind")


class Necklace(Artifact):
    id: ClassVar[str] = "necklace"
    name: ClassVar[str] = "Frost Necklace"
    timing: ClassVar[str] = "in phase 2, once all have played, with cards still in hand"
    text: ClassVar[str] = "Set the cards aside. They go with the next trick, from the same leader."
    when: ClassVar[tuple[int, ...]] = (ALL_PLAYED,)

    def fits(self, state: ClaimState, seat: int) -> bool:
        return state.phase == BATTLE and not state.is_last_trick()

    def use(self, state: ClaimState, seat: int, argument: int) -> None:
        state.component(Artifacts).close_window(Freeze())


class Freeze(Step[ClaimState]):
    def run(self, state: ClaimState) -> None:
        state.component(Artifacts).aside = tuple(state.trick)
        state.number += 1
        _lead_again(state, "freeze")


def _lead_again(state: ClaimState, event: str) -> None:
    cards = [play.card for play in state.trick]
    state.trick = []
    state.captures = NO_CAPTURES
    state.led = NONE
    state.cards_each = 1
    state.push(PLAY_ON)
    if state.heard():
        state.tell(event, {"seat": state.leader, "cards": state.rules.cards.names(cards)})
