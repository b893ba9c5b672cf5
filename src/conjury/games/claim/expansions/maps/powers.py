"""The Phoenixes' power, with their side pile."""

from __future__ import annotations

from typing import final

from conjury.engine import Json, Rng
from conjury.engine.core.observation import Sheet
from conjury.games.claim.rules.hand import NO_CARDS
from conjury.games.claim.rules.hooks import Component
from conjury.games.claim.rules.journal import Recall
from conjury.games.claim.rules.model import BATTLE, PlayedCard
from conjury.games.claim.rules.observation import FieldLayout, FieldWriter
from conjury.games.claim.rules.power import NO_HISTORY, Power
from conjury.games.claim.rules.state import ClaimState


@final
class LoserDrawsFromSidePile(Power):
    """Phase 2: a loss with one brings its player a Fire Phoenix, while any is left."""

    def __init__(self) -> None:
        super().__init__(NO_HISTORY)

    def set_up(self, state: ClaimState) -> None:
        cards = state.rules.cards.side_piles[self.faction]
        shuffled = cards.copy()
        state.rng.shuffle(shuffled)
        state.components.append(FirePhoenixes(cards, shuffled, NO_CARDS))

    def on_verdict(self, state: ClaimState, play: PlayedCard) -> None:
        side = state.component(FirePhoenixes)
        if state.phase == BATTLE and state.is_loser(play.seat) and side.pile:
            seat: int = play.seat
            card, side.pile = side.pile[-1], side.pile[:-1]
            state.seats[seat].held.add(card)
            if state.heard():
                told = {"seat": seat, "by": state.name(play.card)}
                state.tell("rebirth", told, {"card": state.name(card)}, (seat,), reveals=True)

    def describe(self, state: ClaimState, viewer: int, view: Json) -> None:
        side = state.component(FirePhoenixes)
        view["fire_phoenixes_left"] = len(side.pile)
        for seat, player in enumerate(view["seats"]):
            held = player["fire_phoenixes"] = len(side.held_by(state, seat))
            if held > 0 and self.faction_id(state) in player["lacks"]:
                player["lacks"].remove(self.faction_id(state))

    def field_writer(self, layout: FieldLayout) -> FieldWriter | None:
        return FirePhoenixFields(layout)


@final
class FirePhoenixes(Component):
    """`pile` is what is left of their `cards`, top last. How many each hand has is public.

    Between `hide` and `deal_hidden`, `owed` has a seat for each that was taken out of its hand.
    Copies share the lists, so they are replaced and never changed.
    """

    def __init__(self, cards: list[int], pile: list[int], owed: list[int]) -> None:
        self.cards = cards
        self.pile = pile
        self.owed = owed

    def copy(self) -> Component:
        return FirePhoenixes(self.cards, self.pile, self.owed)

    def held_by(self, state: ClaimState, seat: int) -> list[int]:
        return [card for card in state.seats[seat].hand if card in self.cards]

    def hide(self, state: ClaimState, viewer: int, recall: Recall) -> None:
        unseen, self.owed = self.pile.copy(), []
        for seat, player in enumerate(state.seats):
            known = recall.held[seat].copy()
            for card in NO_CARDS if seat == viewer else self.held_by(state, seat):
                if card in known:
                    known.remove(card)
                else:
                    player.held.remove(card)
                    unseen.append(card)
                    self.owed.append(seat)
        self.pile = sorted(unseen)

    def deal_hidden(self, state: ClaimState, viewer: int, rng: Rng) -> None:
        self.pile = self.pile.copy()
        rng.shuffle(self.pile)
        for seat in self.owed:
            state.seats[seat].held.add(self.pile.pop())
        self.owed = NO_CARDS

    def inventory(self, state: ClaimState) -> list[str]:
        return state.rules.cards.names(self.pile)


@final
class FirePhoenixFields(FieldWriter):
    def __init__(self, layout: FieldLayout) -> None:
        seat, most = layout.seat, layout.total
        self._left = layout.field("fire_phoenixes_left", "Cards in their side pile", [], most)
        self._held = layout.field("fire_phoenixes", "How many each hand has", [seat], most)

    def fill(self, state: ClaimState, sheet: Sheet) -> None:
        side = state.component(FirePhoenixes)
        sheet.put(self._left.start, len(side.pile))
        for seat in range(len(state.seats)):
            sheet.put(self._held.start + sheet.row(seat), len(side.held_by(state, seat)))
