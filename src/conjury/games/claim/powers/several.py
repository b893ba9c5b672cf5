"""Several powers on one faction."""

from __future__ import annotations

from typing import final

from conjury.games.claim.rules.model import Haul, PlayedCard
from conjury.games.claim.rules.power import Faction, Power, Solvable, Traits
from conjury.games.claim.rules.state import ClaimState


@final
class SeveralPowers(Power):
    """It passes on the hooks for its faction's own cards. The rules find the others in `parts`.

    No two of the powers may answer the same question, such as how the vote is counted.
    """

    def __init__(self, powers: list[Power]) -> None:
        self.powers = powers
        super().__init__(_joined([power.traits for power in powers]))

    def has(self, hook: str) -> bool:
        return any(power.has(hook) for power in self.powers)

    def parts(self) -> list[Power]:
        return self.powers

    def for_faction(self, number: int) -> Power:
        own = SeveralPowers([power.for_faction(number) for power in self.powers])
        own.faction = number
        return own

    def _with(self, hook: str) -> Power:
        """The one that answers the question, or any, which then gives the usual answer."""
        return next((power for power in self.powers if power.has(hook)), self.powers[0])

    def standing(self, led: Faction) -> int:
        return max([power.standing(led) for power in self.powers])

    def shows(self, rank: int) -> str:
        return self._with("shows").shows(rank)

    def is_led_face_down(self) -> bool:
        return self._with("is_led_face_down").is_led_face_down()

    def on_play(self, state: ClaimState, play: PlayedCard) -> None:
        for power in self.powers:
            power.on_play(state, play)

    def pre_empt(self, state: ClaimState, play: PlayedCard) -> None:
        for power in self.powers:
            power.pre_empt(state, play)

    def on_verdict(self, state: ClaimState, play: PlayedCard) -> None:
        for power in self.powers:
            power.on_verdict(state, play)

    def on_win(self, state: ClaimState, play: PlayedCard) -> None:
        for power in self.powers:
            power.on_win(state, play)

    def on_discard(self, state: ClaimState, play: PlayedCard) -> None:
        for power in self.powers:
            power.on_discard(state, play)

    def before_giving(self, state: ClaimState, play: PlayedCard) -> None:
        for power in self.powers:
            power.before_giving(state, play)

    def on_give(self, state: ClaimState, play: PlayedCard) -> None:
        for power in self.powers:
            power.on_give(state, play)

    def on_score(self, state: ClaimState, haul: Haul) -> None:
        for power in self.powers:
            power.on_score(state, haul)

    def weight(self, state: ClaimState, card: int, pile: list[int]) -> int:
        weight = 1
        for power in self.powers:
            weight *= power.weight(state, card, pile)
        return weight

    def bid(self, state: ClaimState, side: int, count: int, ranks: list[int]) -> list[int]:
        return self._with("bid").bid(state, side, count, ranks)

    def vote(self, state: ClaimState, bids: list[list[int]]) -> int:
        return self._with("vote").vote(state, bids)

    def vote_rule(self) -> str:
        return self._with("bid").vote_rule()


def _joined(every: list[Traits]) -> Traits:
    """A short cut is allowed only if each power allows it."""
    solvable = [traits.solvable for traits in every]
    strictest = (Solvable.NEVER, Solvable.ONCE_PLAYED, Solvable.ALWAYS)
    return Traits(
        goes_to_loser=any(traits.goes_to_loser for traits in every),
        takes_lead=any(traits.takes_lead for traits in every),
        trades_with_prize=any(traits.trades_with_prize for traits in every),
        solvable=next(each for each in strictest if each in solvable),
        needs_no_history=all(traits.needs_no_history for traits in every),
    )
