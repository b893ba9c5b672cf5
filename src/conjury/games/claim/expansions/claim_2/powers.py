"""The powers of Giants, Trolls and Seers."""

from __future__ import annotations

from typing import ClassVar, final

from conjury.games.claim.rules.hand import take_out
from conjury.games.claim.rules.hooks import Component
from conjury.games.claim.rules.journal import Recall
from conjury.games.claim.rules.model import (
    RECRUIT,
    Haul,
    PlayedCard,
    distinct,
)
from conjury.games.claim.rules.power import SOLVABLE_ONCE_PLAYED, Power
from conjury.games.claim.rules.recruit import LookAtDeck, prize_titles, take_prize
from conjury.games.claim.rules.state import ClaimState


@final
class Crushes(Power):
    """Phase 2: each that the winner collects removes an opponent's scored `prey` of its rank."""

    def __init__(self, prey: str) -> None:
        super().__init__(SOLVABLE_ONCE_PLAYED)
        self.prey = prey

    def on_score(self, state: ClaimState, haul: Haul) -> None:
        cards = state.rules.cards
        for seat in state.losers_worst_first():
            for card in state.pile(seat):
                alike = card < cards.count and cards.rank[card] == cards.rank[haul.card]
                if alike and cards.factions[cards.faction[card]].id == self.prey:
                    take_out(state.pile(seat), card)
                    state.discard(card)
                    if state.heard():
                        told = {"seat": seat, "card": state.name(card), "by": state.name(haul.card)}
                        state.tell("crush", told)
                    return


@final
class WaitsForWinners(Power):
    """Phase 2: a trick wins just the best of them. Others wait, and the last trick wins all."""

    def __init__(self) -> None:
        super().__init__(SOLVABLE_ONCE_PLAYED)

    def set_up(self, state: ClaimState) -> None:
        state.components.append(WaitingTrolls([]))

    def on_give(self, state: ClaimState, play: PlayedCard) -> None:
        waiting = state.component(WaitingTrolls)
        waiting.cards = sorted([*waiting.cards, play.card])


@final
class WaitingTrolls(Component):
    def __init__(self, cards: list[int]) -> None:
        self.cards = cards  # in order. Copies share the list, so it is replaced and never changed

    def copy(self) -> Component:
        return WaitingTrolls(self.cards)

    def hide(self, state: ClaimState, viewer: int, recall: Recall) -> None:
        """They lie face up."""

    def inventory(self, state: ClaimState) -> list[str]:
        return state.rules.cards.names(self.cards)

    def on_given(self, state: ClaimState, silenced: bool) -> None:
        waiting = self.cards
        if waiting:
            stay = 0 if state.is_last_trick() else len(waiting) if silenced else len(waiting) - 1
            self.cards = waiting[:stay]
            for card in waiting[stay:]:
                state.collect(state.winner, card, state.rules.cards.power[card])

    def cards_at_stake(self) -> int:
        return min(1, len(self.cards))

    def is_idle(self) -> bool:
        return not self.cards


@final
class Foresees(Power):
    """Phase 1: win with one to see the top card, which you may take in place of a prize."""

    def __init__(self) -> None:
        super().__init__(SOLVABLE_ONCE_PLAYED)

    def on_win(self, state: ClaimState, play: PlayedCard) -> None:
        if state.phase == RECRUIT and state.deck:
            Foresee(play.seat, 1).run(state)


class Foresee(LookAtDeck):
    kind: ClassVar[str] = "seer"

    def moves(self, state: ClaimState) -> list[int]:
        moves = distinct(sorted(state.prizes), state.rules.moves.take)
        moves.append(state.rules.moves.first["take blind"])
        return moves

    def apply(self, state: ClaimState, move: int) -> None:
        if move == state.rules.moves.first["take blind"]:
            state.draw_follower(self.seat)
        else:
            take_prize(state, self.seat, move - state.rules.moves.take)

    def refusal(self, state: ClaimState, move: int) -> str:
        return (
            f"Your Seer lets you take a prize ({prize_titles(state)}), "
            'or the top card of the deck with "take blind".'
        )
