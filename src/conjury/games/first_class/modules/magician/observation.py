"""The Baddies and the trick in progress, as numbers."""

from __future__ import annotations

from typing import final

from conjury.engine.core.observation import Axis, Observer, Sheet
from conjury.games.first_class.modules.magician.rules.state import (
    HANDS,
    USES,
    MagicianState,
    magician_in,
)
from conjury.games.first_class.rules.cards import SYMBOLS
from conjury.games.first_class.rules.game import FirstClass
from conjury.games.first_class.rules.observation import ModuleFields, axis_of_kinds
from conjury.games.first_class.rules.state import NOBODY, FirstClassState


@final
class MagicianFields(ModuleFields):
    def __init__(self, observer: Observer, game: FirstClass) -> None:
        goodies = self._goody_cards = axis_of_kinds(game, "Goody", ["goody"])
        baddies = self._baddy_cards = axis_of_kinds(game, "Baddy", ["baddy"])
        seat, baddy, goody, field = observer.seats, baddies.axis, goodies.axis, observer.field
        symbol, use = Axis("symbol", list(SYMBOLS)), Axis("use", ["open", *USES])
        total = sum([card.copies for card in game.cards])
        self._baddies = field("baddies", "Baddies on display", [baddy], baddies.copies)
        self._unmarked = field(
            "unmarked", "Those without a seat's marker", [seat, baddy], baddies.copies
        )
        self._pile = field("baddy_pile_size", "Baddies in the pile", [], total)
        self._next = field("baddy_symbol", "The symbol on the top one's back", [symbol])
        self._under = field("baddies_under", "Those seen to go under it", [baddy], baddies.copies)
        self._drawn = field("baddy", "The Baddy being carried out", [baddy])
        self._taker = field("taker", "Who took the Magician", [seat])
        self._hider = field("hider", "Who holds the Choice cards", [seat])
        self._hidden = field("hidden", "Where you hid the Goody", [Axis("hand", list(HANDS))])
        self._goodies = field("goodies", "The Goodies drawn", [use, goody], goodies.copies)
        self._goody = field("goody", "The Goody being settled", [goody])

    def fill(self, state: FirstClassState, sheet: Sheet) -> None:
        module = magician_in(state)
        self._fill_baddies(state, sheet, module)
        self._fill_trick(sheet, module)

    def _fill_baddies(self, state: FirstClassState, sheet: Sheet, module: MagicianState) -> None:
        baddies, pile = self._baddy_cards, module.pile
        for place, card in enumerate(module.baddies):
            baddies.add(sheet, self._baddies, 0, card)
            for seat in range(sheet.players):
                if seat not in module.markers[place]:
                    baddies.add(sheet, self._unmarked, sheet.row(seat), card)
        sheet.put(self._pile, len(pile))
        if pile:
            sheet.mark(self._next + state.rules.cards[pile[0]].symbol)
        if module.put_under > 0:
            baddies.count(sheet, self._under, 0, pile[len(pile) - module.put_under :])
        baddies.add(sheet, self._drawn, 0, module.baddy)

    def _fill_trick(self, sheet: Sheet, module: MagicianState) -> None:
        if module.taker != NOBODY:
            sheet.mark(self._taker + sheet.row(module.taker))
        if module.hider != NOBODY:
            sheet.mark(self._hider + sheet.row(module.hider))
        if module.hider == sheet.seat and module.hand >= 0:
            sheet.mark(self._hidden + module.hand)
        for place, card in enumerate(module.drawn):
            self._goody_cards.add(sheet, self._goodies, module.uses[place] + 1, card)
        if module.drawn:
            self._goody_cards.add(sheet, self._goody, 0, module.current)
