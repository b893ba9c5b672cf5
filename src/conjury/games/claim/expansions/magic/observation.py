"""Magic's fields in an observation."""

from __future__ import annotations

from bisect import bisect_left
from typing import final

from mypy_extensions import i64

from conjury.engine.core.observation import MOST, Axis, Places, Sheet
from conjury.games.claim.expansions.magic.artifacts.piles import DiscardForToken, ExchangeCard
from conjury.games.claim.expansions.magic.artifacts.windows import WINDOW_NAMES, Artifacts
from conjury.games.claim.expansions.magic.potions import Potions
from conjury.games.claim.rules.model import ALL_PLAYED, NONE, ON_TURN
from conjury.games.claim.rules.observation import MOST_PLAYS, FieldLayout, FieldWriter
from conjury.games.claim.rules.state import ClaimState


@final
class MagicFields(FieldWriter):
    def __init__(self, layout: FieldLayout, potions: list[int], artifacts: list[str]) -> None:
        field, seat, card, copies = layout.field, layout.seat, layout.card, layout.copies
        values, count = sorted(set(potions)), len(potions)
        self._cards: i64 = len(card.labels)
        self._artifact_kinds: i64 = len(artifacts)
        span = range(min(values, default=0), max(values, default=0) + 1)
        self._potion_places = Places([bisect_left(values, value) for value in span], span.start)
        potion = Axis("value", [str(value) for value in values])
        artifact, window = Axis("artifact", artifacts), Axis("window", list(WINDOW_NAMES.values()))
        charms = "Rank changes that wait for a seat's next two cards"

        self._aside = field("aside", "Played cards that were set aside", [seat, card], copies)
        self._charms = field("charms", charms, [seat, layout.play], MOST, -MOST)
        self._bears = field("bears", "Cards that lie there as such a change", [seat, card], copies)
        self._potions = field("potions", "Face-down potions held", [seat], count)
        self._potions_left = field("potions_left", "Potions in the pile", [], count)
        self._unseen = field("potions_unseen", "Potions not yet turned up", [potion], count)
        self._artifacts = field("artifacts", "Your artifacts", [artifact])
        self._held = field("artifact_counts", "Artifacts held", [seat], len(artifacts))
        self._used = field("used", "Artifacts used", [seat, artifact])
        self._in_force = field("in_force", "Artifacts used in this trick", [artifact])
        self._window = field("window", "The open window for artifacts", [window])
        self._passes = field("passes", "Passes in a row in that window", [], layout.game.players)
        self._traded = field(
            "traded", "What a give or discard is the price of", [layout.card_or_token]
        )

    def fill(self, state: ClaimState, sheet: Sheet) -> None:
        for seat in range(sheet.players):
            row = sheet.row(seat)
            for charm in state.seats[seat].charms:
                for play in range(min(charm.plays, MOST_PLAYS)):
                    sheet.add(self._charms.start + row * MOST_PLAYS + play, charm.amount)
                if charm.card != NONE:
                    sheet.add(self._bears.start + row * self._cards + charm.card, 1)
        for component in state.components:
            if isinstance(component, Potions):
                self._fill_potions(component, sheet)
            elif isinstance(component, Artifacts):
                self._fill_artifacts(state, component, sheet)

    def _fill_potions(self, potions: Potions, sheet: Sheet) -> None:
        """All face-down potions are counted together, which tells only what has been turned up."""
        for seat in potions.owners:
            sheet.add(self._potions.start + sheet.row(seat), 1)
        sheet.put(self._potions_left.start, potions.left())
        sheet.count_by(self._unseen.start, self._potion_places, potions.face_down)

    def _fill_artifacts(self, state: ClaimState, artifacts: Artifacts, sheet: Sheet) -> None:
        for play in artifacts.aside:
            sheet.add(self._aside.start + sheet.row(play.seat) * self._cards + play.card, 1)
        for seat in range(sheet.players):
            sheet.put(self._held.start + sheet.row(seat), len(artifacts.held[seat]))
        for number in artifacts.held[sheet.seat]:
            sheet.mark(self._artifacts.start + number)
        for user, number, trick in artifacts.used:
            sheet.mark(self._used.start + sheet.row(user) * self._artifact_kinds + number)
            if trick == state.tricks_begun:
                sheet.mark(self._in_force.start + number)
        if artifacts.window != ON_TURN:
            sheet.mark(self._window.start + artifacts.window - ALL_PLAYED)
            sheet.put(self._passes.start, artifacts.passes)
        decision = state.decision
        if isinstance(decision, ExchangeCard):
            sheet.mark(self._traded.start + decision.kept)
        elif isinstance(decision, DiscardForToken):
            sheet.mark(self._traded.start + decision.token)
