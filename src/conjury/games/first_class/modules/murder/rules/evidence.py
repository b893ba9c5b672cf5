"""What taking an evidence card does: first to a token, and then for its taker."""

from __future__ import annotations

from typing import ClassVar, Final

from conjury.engine import Decision, Step
from conjury.engine.wording import counted
from conjury.games.first_class.modules.murder.rules.state import (
    DESTROYED,
    FACES,
    SIGNS,
    murder_in,
)
from conjury.games.first_class.rules.actions import begin
from conjury.games.first_class.rules.cards import Condition
from conjury.games.first_class.rules.lists import include
from conjury.games.first_class.rules.state import FirstClassState

CARD_NAMES: Final = {
    "take": "draw-a-token card",
    "give": "plant-a-token card",
    "destroy": "destroy-a-token card",
}


def carry_out_evidence(state: FirstClassState, seat: int, card: int) -> None:
    module, sign = murder_in(state), state.rules.cards[card].sign
    module.carried_out = module.carried_out.copy()
    module.carried_out[len(SIGNS) * seat + SIGNS.index(sign)] += 1
    state.push(EvidenceAction(seat, card))
    if not can_move_token(state, seat, sign):
        if state.heard():
            state.tell("no token", {"seat": seat, "sign": sign})
    elif sign == "take":
        prints = module.draw(seat, 1)[0]
        if state.heard():
            state.tell("token", {"seat": seat}, {"prints": prints}, (seat,), reveals=True)
    else:
        state.push(PlantToken(seat) if sign == "give" else DestroyToken(seat))


def can_move_token(state: FirstClassState, seat: int, sign: str) -> bool:
    module = murder_in(state)
    return len(module.pile if sign == "take" else module.hands[seat]) > 0


class EvidenceAction(Step[FirstClassState]):
    def __init__(self, seat: int, card: int) -> None:
        self.seat = seat
        self.card = card

    def run(self, state: FirstClassState) -> None:
        begin(state, self.seat, state.rules.cards[self.card].effects, "card", self.card)


def _no_such_token(prints: int) -> str:
    return f"None of your tokens shows {counted(prints, 'fingerprint')}."


class PlantToken(Decision[FirstClassState]):
    """Hand a token, face down, to another player."""

    kind: ClassVar[str] = "plant"

    def moves(self, state: FirstClassState) -> list[int]:
        module = murder_in(state)
        moves: list[int] = []
        for other in range(len(state.boards)):
            if other != self.seat:
                for prints in module.hands[self.seat]:
                    include(moves, module.props.plant + FACES * other + prints)
        return moves

    def apply(self, state: FirstClassState, move: int) -> None:
        module = murder_in(state)
        other, prints = divmod(move - module.props.plant, FACES)
        module.transfer(self.seat, other, prints)
        if state.heard():
            told, both = {"seat": self.seat, "to": other}, (self.seat, other)
            state.tell("plant", told, {"prints": prints}, both, reveals=True)

    def refusal(self, state: FirstClassState, move: int) -> str:
        props = murder_in(state).props
        if not props.is_plant(move):
            return "This evidence card first has you plant one of your tokens on another player."
        other, prints = divmod(move - props.plant, FACES)
        return (
            "The token must go to another player." if other == self.seat else _no_such_token(prints)
        )


class DestroyToken(Decision[FirstClassState]):
    """Remove a token from the game, unseen."""

    kind: ClassVar[str] = "destroy"

    def moves(self, state: FirstClassState) -> list[int]:
        module = murder_in(state)
        moves: list[int] = []
        for prints in module.hands[self.seat]:
            include(moves, module.props.destroy + prints)
        return moves

    def apply(self, state: FirstClassState, move: int) -> None:
        module = murder_in(state)
        prints = move - module.props.destroy
        module.transfer(self.seat, DESTROYED, prints)
        if state.heard():
            state.tell("destroy", {"seat": self.seat}, {"prints": prints}, (self.seat,))

    def refusal(self, state: FirstClassState, move: int) -> str:
        props = murder_in(state).props
        if props.is_destroy(move):
            return _no_such_token(move - props.destroy)
        return "This evidence card first has you destroy one of your tokens."


class CarriedOut(Condition):
    """Evidence cards of one sign, whether or not they found a token to move."""

    def __init__(self, sign: int, cards: int) -> None:
        super().__init__(cards)
        self.sign = sign

    def progress(self, state: FirstClassState, seat: int) -> int:
        return murder_in(state).carried_out[len(SIGNS) * seat + self.sign]

    def notation(self) -> str:
        return f"evidence {SIGNS[self.sign]} {self.goal}"

    def words(self) -> str:
        return f"{counted(self.goal, CARD_NAMES[SIGNS[self.sign]])} carried out"
