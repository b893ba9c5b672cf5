"""The murder, as numbers."""

from __future__ import annotations

from conjury.engine.core.observation import MOST, Axis, Observer, Sheet, numbered
from conjury.games.first_class.modules.murder.rules.state import (
    DESTROYED,
    FACES,
    PILE,
    SIGNS,
    UNSEEN,
    murder_in,
)
from conjury.games.first_class.rules.game import FirstClass
from conjury.games.first_class.rules.observation import ModuleFields
from conjury.games.first_class.rules.state import NOBODY, FirstClassState


class MurderFields(ModuleFields):
    def __init__(self, observer: Observer, game: FirstClass) -> None:
        seat, field = observer.seats, observer.field
        faces = numbered("fingerprints", FACES)
        seen = Axis("fingerprints", [*faces.labels, "unseen"])
        receiver = Axis("receiver", seat.labels)
        self._murderer = field("murderer", "The murderer, if you know", [seat])
        self._arrested = field("arrested", "Who has been arrested", [seat])
        self._pile = field("token_pile", "Tokens left to draw", [], MOST)
        self._counts = field("token_counts", "Tokens held", [seat], MOST)
        self._tokens = field("tokens", "Those that you can see", [seat, faces], MOST)
        self._planted = field("planted", "Tokens handed over", [seat, receiver, seen], MOST)
        self._destroyed = field("destroyed", "Tokens destroyed", [seat, seen], MOST)
        self._cards = field(
            "evidence", "Evidence cards carried out", [seat, Axis("symbol", list(SIGNS))], MOST
        )

    def fill(self, state: FirstClassState, sheet: Sheet) -> None:
        module = murder_in(state)
        if module.murderer != NOBODY and module.knows_of(module.murderer, sheet.seat):
            sheet.mark(self._murderer + sheet.row(module.murderer))
        if module.arrested != NOBODY:
            sheet.mark(self._arrested + sheet.row(module.arrested))
        sheet.put(self._pile, len(module.pile))
        for seat in range(sheet.players):
            row = sheet.row(seat)
            sheet.put(self._counts + row, len(module.hands[seat]))
            if module.knows_of(seat, sheet.seat):
                sheet.count(self._tokens + row * FACES, module.hands[seat])
            for sign in range(len(SIGNS)):
                cards = module.carried_out[len(SIGNS) * seat + sign]
                sheet.put(self._cards + row * len(SIGNS) + sign, cards)
        for transfer in module.history:
            if transfer.source != PILE:
                prints = module.seen(transfer, sheet.seat)
                start, row = self._destroyed, sheet.row(transfer.source)
                if transfer.target != DESTROYED:
                    start, row = self._planted, row * sheet.players + sheet.row(transfer.target)
                sheet.add(start + row * (FACES + 1) + (FACES if prints == UNSEEN else prints), 1)
