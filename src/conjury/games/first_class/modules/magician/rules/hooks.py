"""Where the Magician meets the base game: taking cards, scoring, and who knows what."""

from __future__ import annotations

from typing import Final

from conjury.engine import Json, Rng
from conjury.games.first_class.modules.magician.rules.baddies import Mark
from conjury.games.first_class.modules.magician.rules.goodies import DrawGoodies
from conjury.games.first_class.modules.magician.rules.state import (
    EMPTY,
    HANDS,
    NO_HAND,
    PENALTY,
    USES,
    MagicianState,
    Props,
)
from conjury.games.first_class.modules.magician.rules.trick import ChooseHider, EndTrick
from conjury.games.first_class.rules.cards import NO_SYMBOL, SYMBOLS, copies_of
from conjury.games.first_class.rules.moves import FirstClassMoves
from conjury.games.first_class.rules.state import NOBODY, FirstClassState

_UNKNOWN_HAND: Final = -2


class Magician(MagicianState):
    def clone(self) -> Magician:
        twin = Magician(self.props, self.pile)
        twin.put_under = self.put_under
        twin.top_symbol = self.top_symbol
        twin.baddies = self.baddies
        twin.markers = self.markers
        twin.next_goodies = self.next_goodies
        twin.taker = self.taker
        twin.hider = self.hider
        twin.hand = self.hand
        twin.drawn = self.drawn
        twin.uses = self.uses
        twin.current = self.current
        twin.baddy = self.baddy
        return twin

    def carry_out(self, state: FirstClassState, seat: int, card: int) -> bool:
        if state.rules.cards[card].kind != "magician":
            return False
        self.taker = seat
        state.push(EndTrick())
        state.push(ChooseHider(seat) if self.has_choice(state) else DrawGoodies())
        return True

    def reduces(self, state: FirstClassState, seat: int, card: int) -> bool:
        return self.threat(state, seat, state.rules.cards[card].symbol) >= 0

    def on_reduced(self, state: FirstClassState, seat: int, card: int) -> None:
        state.push(Mark(seat, self.threat(state, seat, state.rules.cards[card].symbol)))

    def final_points(self, seat: int) -> dict[str, int]:
        return {"baddies": -PENALTY * self.unmarked(seat)}

    def show(self, state: FirstClassState, seat: int, view: Json) -> None:
        cards = state.rules.cards
        view["baddies"] = [
            {"card": cards[card].id, "markers": self.markers[place].copy()}
            for place, card in enumerate(self.baddies)
        ]
        view["baddy_pile"] = {
            "size": len(self.pile),
            "symbol": SYMBOLS[cards[self.pile[0]].symbol] if self.pile else None,
            "under": state.names(self.pile[len(self.pile) - self.put_under :]),
        }
        view["trick"] = None if self.taker == NOBODY else self._trick(state, seat)

    def _trick(self, state: FirstClassState, seat: int) -> Json:
        uses = [USES[use] if use >= 0 else None for use in self.uses]
        return {
            "taker": self.taker,
            "hider": None if self.hider == NOBODY else self.hider,
            "hidden": self.hand != NO_HAND,
            "hand": HANDS[self.hand] if self.hand >= 0 and seat == self.hider else None,
            "goodies": [{"card": state.name(c), "use": uses[n]} for n, c in enumerate(self.drawn)],
            "current": state.name(self.current),
            "baddy": state.name(self.baddy),
        }

    def forget(self, state: FirstClassState, seat: int) -> None:
        unknown = len(self.pile) - self.put_under
        if unknown > 0:
            self.top_symbol = state.rules.cards[self.pile[0]].symbol
            self.pile = sorted(self.pile[:unknown]) + self.pile[unknown:]
        if self.hand != NO_HAND and seat != self.hider:
            self.hand = _UNKNOWN_HAND
        self.next_goodies = EMPTY

    def imagine(self, state: FirstClassState, rng: Rng) -> None:
        unknown = len(self.pile) - self.put_under
        if unknown > 0:
            rest, cards = self.pile[:unknown], state.rules.cards
            top = rng.pick([card for card in rest if cards[card].symbol == self.top_symbol])
            rest.remove(top)
            rng.shuffle(rest)
            self.pile = [top, *rest, *self.pile[unknown:]]
            self.top_symbol = NO_SYMBOL
        if self.hand == _UNKNOWN_HAND:
            self.hand = rng.below(2)


def new_magician(moves: FirstClassMoves, players: int) -> Magician:
    props = Props(moves, players, copies_of(moves.cards, "goody"))
    return Magician(props, copies_of(moves.cards, "baddy"))
