"""The Vampires' power: one on display for each side, with cards tucked under it."""

from __future__ import annotations

from typing import ClassVar, final

from conjury.engine import Decision, Json
from conjury.engine.core.observation import Axis, Sheet
from conjury.games.claim.rules.hand import NO_CARDS
from conjury.games.claim.rules.hooks import Component
from conjury.games.claim.rules.journal import Recall
from conjury.games.claim.rules.model import NONE, distinct
from conjury.games.claim.rules.observation import FieldLayout, FieldWriter
from conjury.games.claim.rules.power import Power
from conjury.games.claim.rules.state import ClaimState


@final
class IsDisplayed(Power):
    """Phase 2: you may display one that you collect, and tuck later cards of other factions.

    For the vote, a side's strength is its displayed rank, plus 1 for each tucked card.
    """

    verbs: ClassVar[tuple[str, ...]] = ("display", "tuck")
    decisions: ClassVar[tuple[str, ...]] = ("vampire",)
    stage: ClassVar[int] = -1  # the other powers of the vote must find it in its pile

    def set_up(self, state: ClaimState) -> None:
        sides = len(state.piles)
        state.components.append(Displays([NONE] * sides, [NO_CARDS] * sides))

    def before_scoring(self, state: ClaimState) -> None:
        for seat in state.decided().ranking[::-1]:
            state.push(DisplayOrTuck(seat, self.faction))

    def before_vote(self, state: ClaimState, piles: list[list[int]]) -> None:
        for side, card in enumerate(state.component(Displays).shown):
            if card != NONE:
                piles[side].append(card)

    def bid(self, state: ClaimState, side: int, count: int, ranks: list[int]) -> list[int]:
        displays = state.component(Displays)
        card = displays.shown[side]
        if card == NONE:
            return []
        return [state.rules.cards.rank[card] + len(displays.tucked[side]), *ranks]

    def vote_rule(self) -> str:
        return "display"

    def describe(self, state: ClaimState, viewer: int, view: Json) -> None:
        displays = state.component(Displays)
        view["displayed"] = [None if card == NONE else state.name(card) for card in displays.shown]
        view["tucked"] = [state.rules.cards.names(cards) for cards in displays.tucked]

    def field_writer(self, layout: FieldLayout) -> FieldWriter | None:
        return DisplayFields(layout)


@final
class Displays(Component):
    """By side. Copies share the lists of cards `tucked`, so they are replaced and never changed."""

    def __init__(self, shown: list[int], tucked: list[list[int]]) -> None:
        self.shown = shown
        self.tucked = tucked

    def copy(self) -> Component:
        return Displays(self.shown.copy(), self.tucked.copy())

    def hide(self, state: ClaimState, viewer: int, recall: Recall) -> None:
        """They lie face up."""

    def inventory(self, state: ClaimState) -> list[str]:
        cards = [card for card in self.shown if card != NONE]
        return state.rules.cards.names(cards + [card for own in self.tucked for card in own])


@final
class DisplayOrTuck(Decision[ClaimState]):
    """Tuck any number of the cards being collected. A display, or a pass, ends it."""

    kind: ClassVar[str] = "vampire"

    def __init__(self, seat: int, faction: int) -> None:
        super().__init__(seat)
        self.faction = faction

    def run(self, state: ClaimState) -> None:
        if state.collecting(self.seat) and len(self.moves(state)) > 1:
            state.decision = self

    def moves(self, state: ClaimState) -> list[int]:
        first = state.rules.moves.first
        has_display = state.component(Displays).shown[state.side(self.seat)] != NONE
        moves = [first["pass"]]
        for haul in state.hauls:
            if haul.seat == self.seat and haul.power.faction == self.faction:
                moves.append(first["display"] + int(haul.card))
            elif haul.seat == self.seat and haul.power.faction != NONE and has_display:
                moves.append(first["tuck"] + int(haul.card))
        return distinct(sorted(moves))

    def apply(self, state: ClaimState, move: int) -> None:
        first = state.rules.moves.first
        if move >= first["tuck"]:
            self._tuck(state, move - first["tuck"])
        elif move >= first["display"]:
            self._display(state, move - first["display"])

    def _tuck(self, state: ClaimState, card: int) -> None:
        displays, side = state.component(Displays), state.side(self.seat)
        state.drop_haul(self.seat, card)
        displays.tucked[side] = [*displays.tucked[side], card]
        state.push(self)
        if state.heard():
            under = state.name(displays.shown[side])
            state.tell("tuck", {"seat": self.seat, "card": state.name(card), "under": under})

    def _display(self, state: ClaimState, card: int) -> None:
        displays, side = state.component(Displays), state.side(self.seat)
        old, lost = displays.shown[side], displays.tucked[side]
        state.drop_haul(self.seat, card)
        displays.shown[side], displays.tucked[side] = card, NO_CARDS
        if old != NONE:
            state.piles[side].append(old)
        for each in lost:
            state.discard(each)
        if state.heard():
            told = {"seat": self.seat, "card": state.name(card)}
            state.tell("display", {**told, "discarded": state.rules.cards.names(lost)})

    def refusal(self, state: ClaimState, move: int) -> str:
        return (
            "You may display a Vampire that you are collecting, or tuck another card that you are "
            "collecting under one already on display. Pass to score the cards."
        )


@final
class DisplayFields(FieldWriter):
    def __init__(self, layout: FieldLayout) -> None:
        axes = [Axis("side", layout.seat.labels[: layout.game.sides]), layout.card]
        self._shown = layout.field("displayed", "The Vampire on display", axes)
        self._tucked = layout.field("tucked", "The cards under it", axes, layout.copies)

    def fill(self, state: ClaimState, sheet: Sheet) -> None:
        displays, sides = state.component(Displays), len(state.piles)
        for side, card in enumerate(displays.shown):
            row = (side - int(state.side(sheet.seat))) % sides * state.rules.cards.count
            if card != NONE:
                sheet.mark(self._shown.start + row + card)
            sheet.count(self._tucked.start + row, displays.tucked[side])
