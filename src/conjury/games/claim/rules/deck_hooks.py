"""Which hooks a deck's powers use, so that a deck pays nothing for the factions that it lacks."""

from __future__ import annotations

from typing import final

from mypy_extensions import mypyc_attr

from conjury.games.claim.rules.cards import Cards
from conjury.games.claim.rules.power import Power


@final
@mypyc_attr(serializable=True)
class DeckHooks:
    """A list is named after a hook of `Power`, and has those that use it, in their order."""

    def __init__(self, cards: Cards) -> None:
        parts = [part for faction in cards.factions for part in faction.power.parts()]
        self.powers = sorted(parts, key=lambda power: power.stage)
        self.set_up = self._using("set_up")
        self.frees_play = self._using("frees_play")
        self.bars_lead = self._using("bars_lead")
        self.bonus = self._using("bonus")
        self.bonus_for_rank = self._using("bonus_for_rank")
        self.reorder = self._using("reorder")
        self.after_verdict = self._using("after_verdict")
        self.before_follower = self._using("before_follower")
        self.before_scoring = self._using("before_scoring")
        self.after_scoring = self._using("after_scoring")
        self.at_end = self._using("at_end")
        self.before_vote = self._using("before_vote")
        self.describe = self._using("describe")
        self.has_own_vote = [
            any(faction.power.has(hook) for hook in ("weight", "bid", "vote"))
            for faction in cards.factions
        ]
        self.bends_votes = any(self.has_own_vote) or len(self.before_vote) > 0

    def uses(self, *hooks: str) -> bool:
        return any(power.has(hook) for power in self.powers for hook in hooks)

    def _using(self, hook: str) -> list[Power]:
        return [power for power in self.powers if power.has(hook)]
