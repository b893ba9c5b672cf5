"""The factions of Claim 2."""

from __future__ import annotations

from typing import ClassVar, final

from conjury.games.claim.rules.hand import take_out
from conjury.games.claim.rules.hooks import Component, Faction, Solvable, Traits
from conjury.games.claim.rules.model import (
    BY_POWER,
    RECRUIT,
    Haul,
    PlayedCard,
    distinct,
)
from conjury.games.claim.rules.recruit import LookAtDeck, prize_titles, take_prize
from conjury.games.claim.rules.state import ClaimState


class Gnomes(Faction):
    id: ClassVar[str] = "gnome"
    name: ClassVar[str] = "Gnome"
    plural: ClassVar[str] = "Gnomes"
    text: ClassVar[str] = "Once scored, it can still be crushed by a Giant of its rank."
    partner: ClassVar[str] = "giant"
    traits: ClassVar[Traits] = Traits(solvable=Solvable.ALWAYS, needs_no_history=True)


class Giants(Faction):
    id: ClassVar[str] = "giant"
    name: ClassVar[str] = "Giant"
    plural: ClassVar[str] = "Giants"
    text: ClassVar[str] = (
        "Phase 2: each Giant that the winner collects crushes an opponent's Gnome of its rank."
    )
    partner: ClassVar[str] = "gnome"
    traits: ClassVar[Traits] = Traits(
        appeal=0.5, solvable=Solvable.ONCE_PLAYED, needs_no_history=True
    )

    def on_score(self, state: ClaimState, haul: Haul) -> None:
        cards = state.rules.cards
        for seat in state.losers_worst_first():
            for card in state.pile(seat):
                alike = card < cards.count and cards.rank[card] == cards.rank[haul.card]
                if alike and isinstance(cards.power[card], Gnomes):
                    take_out(state.pile(seat), card)
                    state.discard(card)
                    if state.heard():
                        told = {"seat": seat, "card": state.name(card), "by": state.name(haul.card)}
                        state.tell("crush", told)
                    return


class Dragons(Faction):
    id: ClassVar[str] = "dragon"
    name: ClassVar[str] = "Dragon"
    plural: ClassVar[str] = "Dragons"
    text: ClassVar[str] = "Whoever played the trick's last Dragon leads next, win or lose."
    traits: ClassVar[Traits] = Traits(
        appeal=0.5, takes_lead=True, solvable=Solvable.ALWAYS, needs_no_history=True
    )

    def on_verdict(self, state: ClaimState, play: PlayedCard) -> None:
        dragons = [other for other in state.trick if isinstance(other.power, Dragons)]
        if dragons[-1] is play:
            state.claim_lead(play.seat, BY_POWER)
            if state.heard() and play.seat != state.winner and not state.is_last_trick():
                state.tell("lead", {"seat": play.seat, "card": state.name(play.card)})


class Trolls(Faction):
    id: ClassVar[str] = "troll"
    name: ClassVar[str] = "Troll"
    plural: ClassVar[str] = "Trolls"
    text: ClassVar[str] = (
        "Phase 2: a winner collects only the highest Troll. The rest wait for later tricks, "
        "and the last trick wins them all."
    )
    traits: ClassVar[Traits] = Traits(solvable=Solvable.ONCE_PLAYED, needs_no_history=True)

    def on_give(self, state: ClaimState, play: PlayedCard) -> None:
        waiting = state.component(WaitingTrolls)
        waiting.cards = sorted([*waiting.cards, play.card])


@final
class WaitingTrolls(Component):
    def __init__(self, cards: list[int]) -> None:
        self.cards = cards  # in order. Copies share the list, so it is replaced and never changed

    def copy(self) -> Component:
        return WaitingTrolls(self.cards)

    def hide(self, viewer: int) -> None:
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


class Seers(Faction):
    id: ClassVar[str] = "seer"
    name: ClassVar[str] = "Seer"
    plural: ClassVar[str] = "Seers"
    text: ClassVar[str] = (
        "Phase 1: win with a Seer to see the top card. You may take it instead of a prize."
    )
    traits: ClassVar[Traits] = Traits(solvable=Solvable.ONCE_PLAYED, needs_no_history=True)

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
