"""Powers over who leads next, and with what."""

from __future__ import annotations

from typing import final

from conjury.games.claim.powers.tally import KeepsTally
from conjury.games.claim.rules.model import BY_POWER, BY_WINNING, PlayedCard
from conjury.games.claim.rules.power import SOLVABLE_ONCE_PLAYED, Power, Solvable, Traits
from conjury.games.claim.rules.ranking import is_led_with
from conjury.games.claim.rules.state import ClaimState


def _is_last_of_faction(state: ClaimState, play: PlayedCard) -> bool:
    return [other for other in state.trick if other.power is play.power][-1] is play


@final
class TakesLead(Power):
    """Whoever played the trick's last one leads next."""

    def __init__(self) -> None:
        super().__init__(Traits(takes_lead=True, solvable=Solvable.ALWAYS, needs_no_history=True))

    def on_verdict(self, state: ClaimState, play: PlayedCard) -> None:
        if [other for other in state.trick if other.power.traits.takes_lead][-1] is play:
            state.claim_lead(play.seat, BY_POWER)
            if state.heard() and play.seat != state.winner and not state.is_last_trick():
                state.tell("lead", {"seat": play.seat, "card": state.name(play.card)})


@final
class PassesLead(Power):
    """Whoever played the last one in a trick cannot lead the next: the lead moves on a seat."""

    def __init__(self) -> None:
        super().__init__(SOLVABLE_ONCE_PLAYED)

    def on_verdict(self, state: ClaimState, play: PlayedCard) -> None:
        if play.seat != state.winner or not _is_last_of_faction(state, play):
            return
        if not any(other.power.traits.takes_lead for other in state.trick):
            state.claim_lead(state.after(play.seat), BY_WINNING)
            if state.heard() and not state.is_last_trick():
                state.tell("yield", {"seat": state.next_leader, "card": state.name(play.card)})


@final
class NotLedTwice(KeepsTally):
    """After a trick led with one, the next may not be, unless the leader holds nothing else."""

    def __init__(self) -> None:
        super().__init__(SOLVABLE_ONCE_PLAYED, "barred lead", False)

    def after_verdict(self, state: ClaimState) -> None:
        was_led = is_led_with(state, self.faction, state.decided().plays)
        self.tally(state).counts = [1 if was_led else 0]

    def bars_lead(self, state: ClaimState) -> bool:
        return self.count(state) > 0
