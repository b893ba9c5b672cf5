"""Artifacts that change how one card counts."""

from __future__ import annotations

from typing import ClassVar

from conjury.games.claim.expansions.magic.artifacts.artifact import FACTION, SEAT, Artifact
from conjury.games.claim.rules.model import ALL_PLAYED, DECIDED, NONE, ON_TURN, Charm
from conjury.games.claim.rules.state import ClaimState


class Boots(Artifact):
    id: ClassVar[str] = "boots"
    name: ClassVar[str] = "Flying Boots"
    timing: ClassVar[str] = "on your turn, or just before or after a trick is decided"
    text: ClassVar[str] = "Your next two cards get +2 each."
    when: ClassVar[tuple[int, ...]] = (ON_TURN, ALL_PLAYED, DECIDED)

    def use(self, state: ClaimState, seat: int, argument: int) -> None:
        state.charm(seat, Charm(self.id, 2, 2))


class Axe(Artifact):
    id: ClassVar[str] = "axe"
    name: ClassVar[str] = "Axe of the Clouds"
    timing: ClassVar[str] = "on your turn, or just before or after a trick is decided"
    text: ClassVar[str] = "An opponent's next two cards get −2 each."
    when: ClassVar[tuple[int, ...]] = (ON_TURN, ALL_PLAYED, DECIDED)
    takes: ClassVar[str] = SEAT
    needs: ClassVar[str] = "an opponent"

    def arguments(self, state: ClaimState, seat: int) -> list[int]:
        return state.opponents(seat)

    def use(self, state: ClaimState, seat: int, argument: int) -> None:
        state.charm(argument, Charm(self.id, -2, 2))


class Shield(Artifact):
    id: ClassVar[str] = "shield"
    name: ClassVar[str] = "Shield of the Veil"
    timing: ClassVar[str] = "on your turn, or once all have played"
    text: ClassVar[str] = "−3 on an opponent's latest card in this trick."
    when: ClassVar[tuple[int, ...]] = (ON_TURN, ALL_PLAYED)
    takes: ClassVar[str] = SEAT
    needs: ClassVar[str] = "an opponent who has a card in this trick"

    def arguments(self, state: ClaimState, seat: int) -> list[int]:
        return [other for other in state.opponents(seat) if state.latest(other) != NONE]

    def use(self, state: ClaimState, seat: int, argument: int) -> None:
        place = state.latest(argument)
        play = state.trick[place]
        state.replace(place, play.card, play.marks.changed(self.id, -3))


class Sword(Artifact):
    id: ClassVar[str] = "sword"
    name: ClassVar[str] = "Serpent Sword"
    timing: ClassVar[str] = "on your turn to play"
    text: ClassVar[str] = "+3 on the card that you now play."
    when: ClassVar[tuple[int, ...]] = (ON_TURN,)

    def use(self, state: ClaimState, seat: int, argument: int) -> None:
        state.marks = state.marks.changed(self.id, 3)


class Stein(Artifact):
    id: ClassVar[str] = "stein"
    name: ClassVar[str] = "Stein of Kings"
    timing: ClassVar[str] = "on your turn to play"
    text: ClassVar[str] = "The card that you now play counts as a faction you name, with no power."
    when: ClassVar[tuple[int, ...]] = (ON_TURN,)
    takes: ClassVar[str] = FACTION

    def arguments(self, state: ClaimState, seat: int) -> list[int]:
        return list(range(len(state.rules.cards.factions)))

    def use(self, state: ClaimState, seat: int, argument: int) -> None:
        state.marks = state.marks.disguised(argument)


class Ring(Artifact):
    id: ClassVar[str] = "ring"
    name: ClassVar[str] = "Night Ring"
    timing: ClassVar[str] = "on your turn, if you are not the leader"
    text: ClassVar[str] = "Play any card. It counts as following."
    when: ClassVar[tuple[int, ...]] = (ON_TURN,)

    def fits(self, state: ClaimState, seat: int) -> bool:
        return seat != state.leader

    def use(self, state: ClaimState, seat: int, argument: int) -> None:
        state.marks = state.marks.freed()
