"""Powers that keep count of something in plain sight."""

from __future__ import annotations

from typing import final

from mypy_extensions import i64

from conjury.engine import Json
from conjury.engine.core.observation import Sheet
from conjury.games.claim.rules.hooks import Component
from conjury.games.claim.rules.journal import Recall
from conjury.games.claim.rules.observation import FieldLayout, FieldWriter
from conjury.games.claim.rules.power import Power, Traits
from conjury.games.claim.rules.state import ClaimState


class KeepsTally(Power):
    """It keeps a number from 0 to `most` of some `thing`: one for each seat, or one for the table.

    A view lists the numbers under `tallies`.
    """

    def __init__(self, traits: Traits, thing: str, by_seat: bool, most: int = 1) -> None:
        super().__init__(traits)
        self.thing = thing
        self.by_seat = by_seat
        self.most = most

    def set_up(self, state: ClaimState) -> None:
        state.components.append(TallyCounts(self, [0] * (len(state.seats) if self.by_seat else 1)))

    def tally(self, state: ClaimState) -> TallyCounts:
        for component in state.components:
            if isinstance(component, TallyCounts) and component.keeper is self:
                return component
        raise LookupError(self.thing)

    def count(self, state: ClaimState, seat: i64 = 0) -> int:
        return self.tally(state).counts[seat]

    def add(self, state: ClaimState, amount: int, seat: i64 = 0) -> None:
        tally = self.tally(state)
        tally.counts = tally.counts.copy()
        tally.counts[seat] += amount

    def describe(self, state: ClaimState, viewer: int, view: Json) -> None:
        told: Json = {"faction": self.faction_id(state), "thing": self.thing, "most": self.most}
        if self.by_seat:
            told["by_seat"] = self.tally(state).counts.copy()
        else:
            told["count"] = self.count(state)
        view.setdefault("tallies", []).append(told)

    def field_writer(self, layout: FieldLayout) -> FieldWriter | None:
        return TallyField(layout, self)


@final
class TallyCounts(Component):
    def __init__(self, keeper: KeepsTally, counts: list[int]) -> None:
        self.keeper = keeper
        self.counts = counts  # copies share the list, so it is replaced and never changed

    def copy(self) -> Component:
        return TallyCounts(self.keeper, self.counts)

    def hide(self, state: ClaimState, viewer: int, recall: Recall) -> None:
        """It is in plain sight."""

    def is_idle(self) -> bool:
        """It acts only through its keeper, whose traits speak for both."""
        return True


@final
class TallyField(FieldWriter):
    def __init__(self, layout: FieldLayout, keeper: KeepsTally) -> None:
        faction = layout.game.cards.factions[keeper.faction]
        name = f"{faction.id} {keeper.thing}".replace("-", "_").replace(" ", "_")
        meaning = f"What the {faction.plural} keep count of: {keeper.thing}"
        self._keeper = keeper
        self._field = layout.field(name, meaning, [layout.seat] * keeper.by_seat, keeper.most)

    def fill(self, state: ClaimState, sheet: Sheet) -> None:
        # The state may be of an equal game that was loaded apart, so it has powers of its own.
        for tally in state.components:
            if isinstance(tally, TallyCounts) and self._is_kept_in(tally):
                for seat, count in enumerate(tally.counts):
                    row: i64 = sheet.row(seat) if tally.keeper.by_seat else 0
                    sheet.put(self._field.start + row, count)

    def _is_kept_in(self, tally: TallyCounts) -> bool:
        keeper = tally.keeper
        return keeper.faction == self._keeper.faction and keeper.thing == self._keeper.thing
