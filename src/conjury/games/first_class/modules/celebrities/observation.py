"""Celebrities, as numbers. Postcards show in the base game's `city_pays`."""

from __future__ import annotations

from conjury.engine.core.observation import Axis, Observer, Sheet
from conjury.games.first_class.modules.celebrities.rules import celebrities_in
from conjury.games.first_class.rules.board import MOST_CARS, TRAINS
from conjury.games.first_class.rules.game import FirstClass
from conjury.games.first_class.rules.observation import ModuleFields
from conjury.games.first_class.rules.state import FirstClassState


class CelebrityFields(ModuleFields):
    def __init__(self, observer: Observer, game: FirstClass) -> None:
        axes = [observer.seats, Axis("train", list(TRAINS))]
        self._riders = observer.field("celebrities", "Celebrities aboard", axes, MOST_CARS)

    def fill(self, state: FirstClassState, sheet: Sheet) -> None:
        module = celebrities_in(state)
        for seat in range(sheet.players):
            for side in range(2):
                sheet.put(self._riders + 2 * sheet.row(seat) + side, module.riders(seat, side))
