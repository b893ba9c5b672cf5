"""The Sea Monsters' power: everyone passes a card, all at once."""

from __future__ import annotations

from typing import ClassVar, Final, final

from conjury.engine import Decision, Json, Rng, Step
from conjury.engine.core.observation import Sheet
from conjury.games.claim.rules import bitset
from conjury.games.claim.rules.hand import NO_CARDS
from conjury.games.claim.rules.hooks import Component
from conjury.games.claim.rules.journal import LACKED, PASSED, RECEIVED, Recall
from conjury.games.claim.rules.model import NONE, distinct
from conjury.games.claim.rules.observation import FieldLayout, FieldWriter
from conjury.games.claim.rules.power import SOLVABLE, Power
from conjury.games.claim.rules.state import ClaimState


@final
class PassesCardsAsPrize(Power):
    """Phase 1: each one that appears among the prizes makes everyone hand a card on."""

    verbs: ClassVar[tuple[str, ...]] = ("send",)
    decisions: ClassVar[tuple[str, ...]] = ("send",)

    def __init__(self) -> None:
        super().__init__(SOLVABLE)

    def set_up(self, state: ClaimState) -> None:
        state.components.append(Passing(NO_CARDS))

    def on_prize(self, state: ClaimState, card: int) -> None:
        players = len(state.seats)
        state.push(PASS_CARDS)
        for place in range(players - 1, -1, -1):
            state.push(ChooseCardToSend((int(state.leader) + place) % players))

    def describe(self, state: ClaimState, viewer: int, view: Json) -> None:
        card = state.component(Passing).chosen_by(state, viewer)
        view["sending"] = None if card == NONE else state.name(card)

    def field_writer(self, layout: FieldLayout) -> FieldWriter | None:
        return SendingField(layout)


@final
class Passing(Component):
    """The cards `chosen` so far, from the leader on. They stay in hand until all have chosen."""

    def __init__(self, chosen: list[int]) -> None:
        self.chosen = chosen  # copies share the list, so it is replaced and never changed

    def copy(self) -> Component:
        return Passing(self.chosen)

    def chosen_by(self, state: ClaimState, seat: int) -> int:
        for place, card in enumerate(self.chosen):
            if _seat_at(state, place) == seat:
                return card
        return NONE

    def hide(self, state: ClaimState, viewer: int, recall: Recall) -> None:
        self.chosen = [
            card if _seat_at(state, place) == viewer else NONE
            for place, card in enumerate(self.chosen)
        ]

    def deal_hidden(self, state: ClaimState, viewer: int, rng: Rng) -> None:
        self.chosen = [
            rng.pick(state.seats[_seat_at(state, place)].hand) if card == NONE else card
            for place, card in enumerate(self.chosen)
        ]

    def is_idle(self) -> bool:
        return not self.chosen


def _seat_at(state: ClaimState, place: int) -> int:
    return (int(state.leader) + place) % len(state.seats)


@final
class ChooseCardToSend(Decision[ClaimState]):
    kind: ClassVar[str] = "send"

    def moves(self, state: ClaimState) -> list[int]:
        return distinct(state.seats[self.seat].hand, state.rules.moves.first["send"])

    def apply(self, state: ClaimState, move: int) -> None:
        passing, seat = state.component(Passing), self.seat
        card = move - state.rules.moves.first["send"]
        passing.chosen = [*passing.chosen, card]
        if state.heard():
            state.tell("chosen", {"seat": seat}, {"card": state.name(card)}, (seat,))

    def refusal(self, state: ClaimState, move: int) -> str:
        return "A Sea Monster is a prize: send a card from your hand to the next player."


@final
class PassCards(Step[ClaimState]):
    def run(self, state: ClaimState) -> None:
        passing = state.component(Passing)
        cards = [passing.chosen_by(state, seat) for seat in range(len(state.seats))]
        passing.chosen = NO_CARDS
        for seat, player in enumerate(state.seats):
            # What a hand still lacks is now for each seat to work out, from the cards that it saw.
            for faction in bitset.members(player.lacking):
                state.note(LACKED, seat, faction)
            player.lacking = bitset.EMPTY
            player.held.remove(cards[seat])
            player.held.add(cards[seat - 1])
            state.note(RECEIVED, seat, cards[seat - 1])
        for seat, card in enumerate(cards):
            state.note(PASSED, seat, card)
        for seat, card in enumerate(cards if state.heard() else NO_CARDS):
            to: int = state.after(seat)
            secret = {"card": state.name(card)}
            state.tell("send", {"seat": seat, "to": to}, secret, (seat, to), reveals=True)


PASS_CARDS: Final = PassCards()


@final
class SendingField(FieldWriter):
    def __init__(self, layout: FieldLayout) -> None:
        self._sending = layout.field("sending", "The card that you chose to pass", [layout.card])

    def fill(self, state: ClaimState, sheet: Sheet) -> None:
        card = state.component(Passing).chosen_by(state, sheet.seat)
        if card != NONE:
            sheet.mark(self._sending.start + card)
