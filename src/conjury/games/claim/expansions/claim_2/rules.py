"""What Claim 2 adds to a game: the Seer's move, and the Trolls that wait."""

from __future__ import annotations

from typing import ClassVar, final

from conjury.engine import Json
from conjury.engine.core.observation import Sheet
from conjury.games.claim.expansions.claim_2.powers import WaitingTrolls
from conjury.games.claim.rules.cards import Cards
from conjury.games.claim.rules.hand import NO_CARDS
from conjury.games.claim.rules.hooks import ExpansionRules
from conjury.games.claim.rules.observation import FieldLayout, FieldWriter
from conjury.games.claim.rules.state import ClaimState


@final
class Claim2Rules(ExpansionRules):
    decisions: ClassVar[tuple[str, ...]] = ("seer",)
    in_every_game: ClassVar[bool] = True

    def moves(self, options: Json, cards: Cards) -> dict[str, list[str]]:
        return {"take blind": []}

    def describe(self, state: ClaimState, viewer: int, view: Json) -> None:
        view["waiting"] = state.rules.cards.names(_waiting(state))

    def add_to_event(self, state: ClaimState, kind: str, told: Json, secret: Json) -> None:
        if kind == "given":
            told["waiting"] = state.rules.cards.names(_waiting(state))

    def field_writer(self, layout: FieldLayout) -> FieldWriter:
        return WaitingField(layout)


@final
class WaitingField(FieldWriter):
    def __init__(self, layout: FieldLayout) -> None:
        meaning = "Cards that wait for a later trick"
        self._waiting = layout.field("waiting", meaning, [layout.card], layout.copies)

    def fill(self, state: ClaimState, sheet: Sheet) -> None:
        sheet.count(self._waiting.start, _waiting(state))


def _waiting(state: ClaimState) -> list[int]:
    trolls = state.find(WaitingTrolls)
    return NO_CARDS if trolls is None else trolls.cards
