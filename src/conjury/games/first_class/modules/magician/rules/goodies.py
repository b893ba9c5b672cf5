"""Three Goodies: one to keep, one to share and one to drop."""

from __future__ import annotations

from typing import ClassVar

from conjury.engine import Decision, Step
from conjury.games.first_class.modules.magician.rules.state import (
    DROP,
    GOODIES_DRAWN,
    KEEP,
    USES,
    MagicianState,
    magician_in,
)
from conjury.games.first_class.rules.actions import UPGRADE_ANY, begin
from conjury.games.first_class.rules.cards import NO_CARD
from conjury.games.first_class.rules.lists import count, include
from conjury.games.first_class.rules.state import FirstClassState


class DrawGoodies(Step[FirstClassState]):
    """Three out of all the Goodies, since each goes back as soon as it is used."""

    def run(self, state: FirstClassState) -> None:
        module = magician_in(state)
        drawn, rest = module.next_goodies[:GOODIES_DRAWN], module.props.goodies.copy()
        module.next_goodies = module.next_goodies[GOODIES_DRAWN:]
        for card in drawn:
            rest.remove(card)
        while len(drawn) < GOODIES_DRAWN:
            drawn.append(rest.pop(state.rng.below(len(rest))))
        module.drawn = drawn
        module.uses = [-1] * GOODIES_DRAWN
        for _ in range(GOODIES_DRAWN):
            state.push(Assign(module.taker))
        if state.heard():
            told = {"seat": module.taker, "cards": state.names(drawn)}
            state.tell("goodies", told, reveals=True, chance=True)


class Assign(Decision[FirstClassState]):
    """Keep one Goody, share one and drop one, in any order."""

    kind: ClassVar[str] = "goodies"

    def run(self, state: FirstClassState) -> None:
        magician_in(state).current = NO_CARD
        state.decision = self

    def moves(self, state: FirstClassState) -> list[int]:
        module = magician_in(state)
        moves: list[int] = []
        for use in range(len(USES)):
            if count(module.uses, use) == 0:
                for place in range(GOODIES_DRAWN):
                    if module.uses[place] < 0:
                        include(moves, module.props.uses[use].move(module.drawn[place]))
        return moves

    def apply(self, state: FirstClassState, move: int) -> None:
        module = magician_in(state)
        use = use_of(module, move)
        card = module.props.uses[use].card(move)
        place = 0
        while module.drawn[place] != card or module.uses[place] >= 0:
            place += 1
        module.uses = module.uses.copy()
        module.uses[place] = use
        receivers = 0 if use == DROP else 1 if use == KEEP else len(state.boards)
        module.current = card if receivers > 0 else NO_CARD
        for places in range(receivers - 1, -1, -1):
            state.push(Receive(state.after(self.seat, places)))
        if state.heard():
            state.tell(USES[use], {"seat": self.seat, "card": state.name(card)})

    def refusal(self, state: FirstClassState, move: int) -> str:
        module = magician_in(state)
        use = use_of(module, move)
        if use < 0:
            return "First settle the three Goodies: keep one, share one and drop one."
        if use in module.uses:
            return f"Each Goody is used differently, so you cannot {USES[use]} a second one."
        return "That Goody is not among the drawn ones that are still to be settled."


def use_of(module: MagicianState, move: int) -> int:
    """Whether the move keeps, shares or drops a Goody, or else -1."""
    for use in range(len(USES)):
        if module.props.uses[use].has(move):
            return use
    return -1


class Receive(Decision[FirstClassState]):
    """Accept the Goody, or refuse it for an upgrade."""

    kind: ClassVar[str] = "goody"

    def moves(self, state: FirstClassState) -> list[int]:
        props = magician_in(state).props
        return [props.accept, props.refuse]

    def apply(self, state: FirstClassState, move: int) -> None:
        module = magician_in(state)
        accepted, card = move == module.props.accept, module.current
        if state.heard():
            told = {"seat": self.seat, "card": state.name(card)}
            state.tell("accept" if accepted else "decline", told)
        if accepted:
            begin(state, self.seat, state.rules.cards[card].effects, "goody", card)
        else:
            begin(state, self.seat, UPGRADE_ANY, "refusal", card)

    def refusal(self, state: FirstClassState, move: int) -> str:
        return "You are offered a Goody: first accept it, or refuse it for an upgrade."
