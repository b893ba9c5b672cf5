"""Powers that change the rank of a played card."""

from __future__ import annotations

from typing import final

from mypy_extensions import i64

from conjury.engine import Json
from conjury.games.claim.powers.tally import KeepsTally
from conjury.games.claim.rules.model import BATTLE, NONE, Marks, PlayedCard
from conjury.games.claim.rules.power import NO_HISTORY, Power
from conjury.games.claim.rules.state import ClaimState


def _scored(state: ClaimState, seat: i64, faction: i64) -> list[int]:
    return state.rules.cards.of_faction(state.pile(seat), faction)


@final
class ChangesAllCards(Power):
    """Each in your pile changes every card that you play by `amount`."""

    def __init__(self, amount: int) -> None:
        super().__init__(NO_HISTORY)
        self.amount = amount

    def bonus(self, state: ClaimState, seat: i64, card: i64, marks: Marks) -> int:
        return self.amount * len(_scored(state, seat, self.faction))


@final
class ChangesOtherFactions(Power):
    """Phase 2: each in your pile changes your cards of other factions by `amount`."""

    def __init__(self, amount: int) -> None:
        super().__init__(NO_HISTORY)
        self.amount = amount

    def bonus(self, state: ClaimState, seat: i64, card: i64, marks: Marks) -> int:
        counts_as: i64 = marks.guise
        if counts_as == NONE:
            counts_as = state.rules.cards.faction[card]
        if state.phase != BATTLE or counts_as == self.faction:
            return 0
        return self.amount * len(_scored(state, seat, self.faction))


@final
class ChangesSameRank(Power):
    """Phase 2: your card changes by `amount` if your pile has one of its printed rank."""

    def __init__(self, amount: int) -> None:
        super().__init__(NO_HISTORY)
        self.amount = amount

    def bonus_for_rank(self, state: ClaimState, seat: i64, rank: i64) -> int:
        ranks = [state.rules.cards.rank[card] for card in _scored(state, seat, self.faction)]
        return self.amount if state.phase == BATTLE and int(rank) in ranks else 0


@final
class LosersTakeTokens(KeepsTally):
    """Lose with one and take a token, which adds 1 to your cards of the faction.

    Once the supply is used up, it comes from the opponent with most: the next in turn, of equals.
    """

    def __init__(self, token: str, supply: int) -> None:
        super().__init__(NO_HISTORY, token, True, supply)

    def on_verdict(self, state: ClaimState, play: PlayedCard) -> None:
        seat: int = play.seat
        if not state.is_loser(seat):
            return
        held = self.tally(state).counts
        told: Json = {"seat": seat, "card": state.name(play.card), "token": self.thing}
        if sum(held) == self.most:
            rivals = state.opponents(seat)
            in_turn = [s for s in rivals if s > seat] + [s for s in rivals if s < seat]
            counts = [held[rival] for rival in in_turn]
            if max(counts) == 0:
                return
            richest = told["from"] = in_turn[counts.index(max(counts))]
            self.add(state, -1, richest)
        self.add(state, 1, seat)
        state.tell("token", told)

    def bonus(self, state: ClaimState, seat: i64, card: i64, marks: Marks) -> int:
        is_own = marks.guise == NONE and state.rules.cards.faction[card] == self.faction
        return self.count(state, seat) if is_own else 0
