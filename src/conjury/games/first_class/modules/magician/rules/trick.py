"""The trick: one player hides the Choice cards, and the taker picks a hand."""

from __future__ import annotations

from typing import ClassVar

from conjury.engine import Decision, Step
from conjury.games.first_class.modules.magician.rules.baddies import DrawBaddy
from conjury.games.first_class.modules.magician.rules.goodies import DrawGoodies
from conjury.games.first_class.modules.magician.rules.state import (
    EMPTY,
    HANDS,
    NO_HAND,
    magician_in,
)
from conjury.games.first_class.rules.actions import Guess
from conjury.games.first_class.rules.cards import NO_CARD
from conjury.games.first_class.rules.lists import plus
from conjury.games.first_class.rules.state import NOBODY, FirstClassState


class ChooseHider(Decision[FirstClassState]):
    """The taker hands the two Choice cards to another player."""

    kind: ClassVar[str] = "give"

    def moves(self, state: FirstClassState) -> list[int]:
        first = magician_in(state).props.give
        return [first + seat for seat in range(len(state.boards)) if seat != self.seat]

    def apply(self, state: FirstClassState, move: int) -> None:
        module = magician_in(state)
        module.hider = move - module.props.give
        state.push(Hide(module.hider))
        if state.heard():
            state.tell("give", {"seat": self.seat, "to": module.hider})

    def refusal(self, state: FirstClassState, move: int) -> str:
        return "You took a Magician, so you must give the Choice cards to another player."


class Hide(Guess):
    kind: ClassVar[str] = "hide"

    def moves(self, state: FirstClassState) -> list[int]:
        first = magician_in(state).props.hide
        return [first, first + 1]

    def apply(self, state: FirstClassState, move: int) -> None:
        module = magician_in(state)
        module.hand = move - module.props.hide
        state.push(Pick(module.taker))
        if state.heard():
            state.tell("hide", {"seat": self.seat}, {"hand": HANDS[module.hand]}, (self.seat,))

    def refusal(self, state: FirstClassState, move: int) -> str:
        return "You hold the Choice cards, so you must hide the Goody in your left or right hand."


class Pick(Guess):
    kind: ClassVar[str] = "pick"

    def moves(self, state: FirstClassState) -> list[int]:
        first = magician_in(state).props.pick
        return [first, first + 1]

    def apply(self, state: FirstClassState, move: int) -> None:
        module = magician_in(state)
        hand = move - module.props.pick
        lucky = hand == module.hand
        module.hand = NO_HAND
        state.push(DrawGoodies() if lucky else DrawBaddy())
        if state.heard():
            told = {"seat": self.seat, "hand": HANDS[hand], "found": "goody" if lucky else "baddy"}
            state.tell("pick", told, reveals=True)

    def refusal(self, state: FirstClassState, move: int) -> str:
        return "The Choice cards are hidden, so you must pick the left or the right hand."


class EndTrick(Step[FirstClassState]):
    """The trick is over. A Baddy now goes on display, with its taker's marker."""

    def run(self, state: FirstClassState) -> None:
        module = magician_in(state)
        taker, baddy = module.taker, module.baddy
        module.taker = module.hider = NOBODY
        module.drawn = module.uses = EMPTY
        module.current = module.baddy = NO_CARD
        if baddy != NO_CARD:
            module.baddies = plus(module.baddies, baddy)
            module.markers = [*module.markers, [taker]]
            if state.heard():
                state.tell("haunt", {"seat": taker, "card": state.name(baddy)})
