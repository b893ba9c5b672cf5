"""The factions of the first box."""

from __future__ import annotations

from typing import ClassVar

from mypy_extensions import i64

from conjury.games.claim.rules.hooks import ExpansionRules, Faction, Solvable, Traits
from conjury.games.claim.rules.model import (
    FOLLOWS,
    STRAYS,
    TRUMPS,
    PlayedCard,
)
from conjury.games.claim.rules.state import ClaimState


class Goblins(Faction):
    id: ClassVar[str] = "goblin"
    name: ClassVar[str] = "Goblin"
    plural: ClassVar[str] = "Goblins"
    text: ClassVar[str] = "No power, but they are many."
    partner: ClassVar[str] = "knight"
    traits: ClassVar[Traits] = Traits(appeal=-1.5, solvable=Solvable.ALWAYS, needs_no_history=True)


class Knights(Faction):
    id: ClassVar[str] = "knight"
    name: ClassVar[str] = "Knight"
    plural: ClassVar[str] = "Knights"
    text: ClassVar[str] = "Beats any Goblin lead, though you must still follow if you can."
    partner: ClassVar[str] = "goblin"
    traits: ClassVar[Traits] = Traits(appeal=1.0, solvable=Solvable.ALWAYS, needs_no_history=True)

    def standing(self, led: Faction) -> int:
        return TRUMPS if isinstance(led, Goblins) else STRAYS


class Undead(Faction):
    id: ClassVar[str] = "undead"
    name: ClassVar[str] = "Undead"
    plural: ClassVar[str] = "Undead"
    text: ClassVar[str] = "Phase 1: every Undead played goes to the winner's score pile."
    traits: ClassVar[Traits] = Traits(solvable=Solvable.ALWAYS, needs_no_history=True)

    def on_discard(self, state: ClaimState, play: PlayedCard) -> None:
        state.retrieve(play.card)
        state.pile(state.winner).append(play.card)
        if state.heard():
            state.tell("rise", {"seat": state.winner, "card": state.name(play.card)})


class Dwarves(Faction):
    id: ClassVar[str] = "dwarf"
    name: ClassVar[str] = "Dwarf"
    plural: ClassVar[str] = "Dwarves"
    text: ClassVar[str] = "Phase 2: every Dwarf played goes to the loser of the trick."
    traits: ClassVar[Traits] = Traits(
        goes_to_loser=True, solvable=Solvable.ALWAYS, needs_no_history=True
    )

    def on_give(self, state: ClaimState, play: PlayedCard) -> None:
        place: i64 = len(state.seats) - 1
        while not state.is_loser(state.placed(place)):
            place -= 1
        state.collect(state.placed(place), play.card, self)


class Doppelgangers(Faction):
    id: ClassVar[str] = "doppelganger"
    name: ClassVar[str] = "Doppelganger"
    plural: ClassVar[str] = "Doppelgangers"
    text: ClassVar[str] = "May answer any lead, and counts as the led faction without its power."
    traits: ClassVar[Traits] = Traits(appeal=2.0, solvable=Solvable.ALWAYS, needs_no_history=True)

    def standing(self, led: Faction) -> int:
        return FOLLOWS


class BaseRules(ExpansionRules):
    factions: ClassVar[tuple[type[Faction], ...]] = (
        Goblins,
        Knights,
        Undead,
        Dwarves,
        Doppelgangers,
    )
