"""A Baddy is drawn, and later gathers the players' markers."""

from __future__ import annotations

from conjury.engine import Step
from conjury.games.first_class.modules.magician.rules.state import (
    magician_in,
)
from conjury.games.first_class.rules.actions import begin
from conjury.games.first_class.rules.lists import plus
from conjury.games.first_class.rules.state import FirstClassState


class DrawBaddy(Step[FirstClassState]):
    """The top Baddy's action is carried out, and cannot be traded for an upgrade."""

    def run(self, state: FirstClassState) -> None:
        module = magician_in(state)
        was_hidden = len(module.pile) > module.put_under
        card = module.baddy = module.current = module.pile[0]
        module.pile = module.pile[1:]
        module.put_under = min(module.put_under, len(module.pile))
        if state.heard():
            told = {"seat": module.taker, "card": state.name(card)}
            state.tell("baddy", told, reveals=was_hidden)
        begin(state, module.taker, state.rules.cards[card].effects, "baddy", card)


class Mark(Step[FirstClassState]):
    """A reduced card earns a marker. A Baddy that has everyone's goes under the pile."""

    def __init__(self, seat: int, place: int) -> None:
        self.seat = seat
        self.place = place

    def run(self, state: FirstClassState) -> None:
        module, place = magician_in(state), self.place
        card = module.baddies[place]
        module.markers = module.markers.copy()
        module.markers[place] = plus(module.markers[place], self.seat)
        if state.heard():
            state.tell("mark", {"seat": self.seat, "card": state.name(card)})
        if len(module.markers[place]) == len(state.boards):
            module.markers.pop(place)
            module.baddies = module.baddies[:place] + module.baddies[place + 1 :]
            module.pile = plus(module.pile, card)
            module.put_under += 1
            if state.heard():
                state.tell("banish", {"card": state.name(card)})
