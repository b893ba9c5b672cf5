"""Artifacts that change what goes into a score pile."""

from __future__ import annotations

from typing import ClassVar

from conjury.engine import Decision
from conjury.games.claim.expansions.magic.artifacts.artifact import CARD, FACTION, Artifact
from conjury.games.claim.rules.model import BEFORE_VOTE, COLLECTING, Haul, distinct
from conjury.games.claim.rules.power import POWERLESS
from conjury.games.claim.rules.state import ClaimState


class FoolsCrystal(Artifact):
    id: ClassVar[str] = "fools-crystal"
    name: ClassVar[str] = "Fool's Crystal"
    timing: ClassVar[str] = "in phase 2, while collecting, if you still hold a card"
    text: ClassVar[str] = (
        "Take a card you are collecting into your hand, and score another instead."
    )
    when: ClassVar[tuple[int, ...]] = (COLLECTING,)
    takes: ClassVar[str] = CARD
    needs: ClassVar[str] = "a card that you are collecting"

    def fits(self, state: ClaimState, seat: int) -> bool:
        return state.seats[seat].held.size > 0

    def arguments(self, state: ClaimState, seat: int) -> list[int]:
        return distinct(state.collecting(seat))

    def use(self, state: ClaimState, seat: int, argument: int) -> None:
        state.push(ExchangeCard(seat, argument))


class ExchangeCard(Decision[ClaimState]):
    kind: ClassVar[str] = "give"

    def __init__(self, seat: int, kept: int) -> None:
        super().__init__(seat)
        self.kept = kept

    def moves(self, state: ClaimState) -> list[int]:
        return distinct(state.seats[self.seat].hand, state.rules.moves.first["give"])

    def apply(self, state: ClaimState, move: int) -> None:
        seat, card = self.seat, move - state.rules.moves.first["give"]
        state.shed(seat, card)
        card = state.face_up(seat, card)
        state.drop_haul(seat, self.kept)
        state.return_to_hand(seat, self.kept)
        state.hauls.append(Haul(seat, card, POWERLESS))
        if state.heard():
            told = {"seat": seat, "card": state.name(card), "kept": state.name(self.kept)}
            state.tell("exchange", told, reveals=True)

    def refusal(self, state: ClaimState, move: int) -> str:
        return "The Fool's Crystal needs a card in exchange: give one that is in your hand now."


class Runestone(Artifact):
    id: ClassVar[str] = "runestone"
    name: ClassVar[str] = "Forgotten Runestone"
    timing: ClassVar[str] = "in phase 2, while collecting"
    text: ClassVar[str] = (
        "It scores for one of your factions, in place of a card you are collecting."
    )
    when: ClassVar[tuple[int, ...]] = (COLLECTING,)
    takes: ClassVar[str] = FACTION
    needs: ClassVar[str] = "a faction that is in your score pile or among the cards you collect"
    token_rank: ClassVar[int | None] = -1

    def arguments(self, state: ClaimState, seat: int) -> list[int]:
        return state.rules.cards.factions_among(state.pile(seat) + state.collecting(seat))

    def use(self, state: ClaimState, seat: int, argument: int) -> None:
        state.push(DiscardForToken(seat, state.rules.cards.token(self.id, argument)))


class DiscardForToken(Decision[ClaimState]):
    kind: ClassVar[str] = "discard"

    def __init__(self, seat: int, token: int) -> None:
        super().__init__(seat)
        self.token = token

    def moves(self, state: ClaimState) -> list[int]:
        return distinct(state.collecting(self.seat), state.rules.moves.first["discard"])

    def apply(self, state: ClaimState, move: int) -> None:
        seat, card = self.seat, move - state.rules.moves.first["discard"]
        state.drop_haul(seat, card)
        state.discard(card)
        state.pile(seat).append(self.token)
        if state.heard():
            told = {"seat": seat, "card": state.name(card), "token": state.name(self.token)}
            state.tell("carve", told)

    def refusal(self, state: ClaimState, move: int) -> str:
        return "The Runestone has a price: discard one of the cards that you are collecting."


class Crown(Artifact):
    id: ClassVar[str] = "crown"
    name: ClassVar[str] = "Crown of Light"
    timing: ClassVar[str] = "after the last trick, just before the vote"
    text: ClassVar[str] = "Add it, with rank 5, to any faction that you have scored."
    when: ClassVar[tuple[int, ...]] = (BEFORE_VOTE,)
    takes: ClassVar[str] = FACTION
    needs: ClassVar[str] = "a faction that is in your score pile"
    token_rank: ClassVar[int | None] = 5

    def arguments(self, state: ClaimState, seat: int) -> list[int]:
        return state.rules.cards.factions_among(state.pile(seat))

    def use(self, state: ClaimState, seat: int, argument: int) -> None:
        state.pile(seat).append(state.rules.cards.token(self.id, argument))
