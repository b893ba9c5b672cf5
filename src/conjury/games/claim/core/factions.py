"""The 13 factions. A new one is a class here, an entry in `FACTIONS`, and rows of cards."""

from __future__ import annotations

from typing import ClassVar, Final

from mypy_extensions import i64

from conjury.engine import Decision
from conjury.games.claim.core.hand import take_out
from conjury.games.claim.core.model import (
    BY_POWER,
    FOLLOWS,
    RECRUIT,
    STRAYS,
    TRUMPS,
    Charm,
    Haul,
    Play,
    all_alike,
    distinct,
)
from conjury.games.claim.core.pieces import Faction
from conjury.games.claim.core.potions import take_potion
from conjury.games.claim.core.recruit import Look, prize_titles, take_prize
from conjury.games.claim.core.state import ClaimState
from conjury.games.claim.core.view import describe_play

BEAR_BONUS: Final = 3


class Goblins(Faction):
    id: ClassVar[str] = "goblin"
    name: ClassVar[str] = "Goblin"
    plural: ClassVar[str] = "Goblins"
    text: ClassVar[str] = "No power, but they are many."
    partner: ClassVar[str] = "knight"

    def appeal(self) -> float:
        return -1.5


class Knights(Faction):
    id: ClassVar[str] = "knight"
    name: ClassVar[str] = "Knight"
    plural: ClassVar[str] = "Knights"
    text: ClassVar[str] = "Beats any Goblin lead, though you must still follow if you can."
    partner: ClassVar[str] = "goblin"

    def standing(self, led: Faction) -> int:
        return TRUMPS if isinstance(led, Goblins) else STRAYS

    def appeal(self) -> float:
        return 1.0


class Gnomes(Faction):
    id: ClassVar[str] = "gnome"
    name: ClassVar[str] = "Gnome"
    plural: ClassVar[str] = "Gnomes"
    text: ClassVar[str] = "Once scored, it can still be crushed by a Giant of its rank."
    partner: ClassVar[str] = "giant"


class Giants(Faction):
    id: ClassVar[str] = "giant"
    name: ClassVar[str] = "Giant"
    plural: ClassVar[str] = "Giants"
    text: ClassVar[str] = (
        "Phase 2: each Giant that the winner collects crushes an opponent's Gnome of its rank."
    )
    partner: ClassVar[str] = "gnome"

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

    def appeal(self) -> float:
        return 0.5


class Undead(Faction):
    id: ClassVar[str] = "undead"
    name: ClassVar[str] = "Undead"
    plural: ClassVar[str] = "Undead"
    text: ClassVar[str] = "Phase 1: every Undead played goes to the winner's score pile."

    def on_discard(self, state: ClaimState, play: Play) -> None:
        state.retrieve(play.card)
        state.pile(state.winner).append(play.card)
        if state.heard():
            state.tell("rise", {"seat": state.winner, "card": state.name(play.card)})


class Dwarves(Faction):
    id: ClassVar[str] = "dwarf"
    name: ClassVar[str] = "Dwarf"
    plural: ClassVar[str] = "Dwarves"
    text: ClassVar[str] = "Phase 2: every Dwarf played goes to the loser of the trick."

    def on_give(self, state: ClaimState, play: Play) -> None:
        place: i64 = len(state.seats) - 1
        while not state.is_loser(state.placed(place)):
            place -= 1
        state.collect(state.placed(place), play.card, self.hooks)


class Doppelgangers(Faction):
    id: ClassVar[str] = "doppelganger"
    name: ClassVar[str] = "Doppelganger"
    plural: ClassVar[str] = "Doppelgangers"
    text: ClassVar[str] = "May answer any lead, and counts as the led faction without its power."

    def standing(self, led: Faction) -> int:
        return FOLLOWS

    def appeal(self) -> float:
        return 2.0


class Dragons(Faction):
    id: ClassVar[str] = "dragon"
    name: ClassVar[str] = "Dragon"
    plural: ClassVar[str] = "Dragons"
    text: ClassVar[str] = "Whoever played the trick's last Dragon leads next, win or lose."

    def on_verdict(self, state: ClaimState, play: Play) -> None:
        faction = state.rules.cards.faction
        dragons = [p for p in state.trick if p.hooks and faction[p.card] == self.number]
        if dragons[-1] is play:
            state.claim_lead(play.seat, BY_POWER)
            if state.heard() and play.seat != state.winner and not state.is_last_trick():
                state.tell("lead", {"seat": play.seat, "card": state.name(play.card)})

    def appeal(self) -> float:
        return 0.5


class Trolls(Faction):
    id: ClassVar[str] = "troll"
    name: ClassVar[str] = "Troll"
    plural: ClassVar[str] = "Trolls"
    text: ClassVar[str] = (
        "Phase 2: a winner collects only the highest Troll. The rest wait for later tricks, "
        "and the last trick wins them all."
    )

    def on_give(self, state: ClaimState, play: Play) -> None:
        state.waiting = tuple(sorted([*state.waiting, play.card]))

    def on_waiting(self, state: ClaimState, silenced: bool) -> None:
        waiting = state.waiting
        stay = 0 if state.is_last_trick() else len(waiting) if silenced else len(waiting) - 1
        state.waiting = waiting[:stay]
        for card in waiting[stay:]:
            state.collect(state.winner, card, self.hooks)


class Seers(Faction):
    id: ClassVar[str] = "seer"
    name: ClassVar[str] = "Seer"
    plural: ClassVar[str] = "Seers"
    text: ClassVar[str] = (
        "Phase 1: win with a Seer to see the top card. You may take it instead of a prize."
    )

    def on_win(self, state: ClaimState, play: Play) -> None:
        if state.phase == RECRUIT and state.deck:
            Foresee(play.seat, 1).run(state)


class Foresee(Look):
    kind: ClassVar[str] = "seer"

    def moves(self, state: ClaimState) -> list[int]:
        moves = distinct(sorted(state.prizes), state.rules.moves.take)
        moves.append(state.rules.moves.take_blind)
        return moves

    def apply(self, state: ClaimState, move: int) -> None:
        if move == state.rules.moves.take_blind:
            state.draw_follower(self.seat)
        else:
            take_prize(state, self.seat, move - state.rules.moves.take)

    def refusal(self, state: ClaimState, move: int) -> str:
        return (
            f"Your Seer lets you take a prize ({prize_titles(state)}), "
            'or the top card of the deck with "take blind".'
        )


class Wizards(Faction):
    id: ClassVar[str] = "wizard"
    name: ClassVar[str] = "Wizard"
    plural: ClassVar[str] = "Wizards"
    text: ClassVar[str] = "Win with a Wizard to take a potion, which changes a later card's rank."
    uses_potions: ClassVar[bool] = True

    def on_win(self, state: ClaimState, play: Play) -> None:
        take_potion(state, play.seat)

    def appeal(self) -> float:
        return 0.5


class Druids(Faction):
    id: ClassVar[str] = "druid"
    name: ClassVar[str] = "Druid"
    plural: ClassVar[str] = "Druids"
    text: ClassVar[str] = (
        "Phase 1: a Druid that loses becomes a Bear, and adds 3 to your next card."
    )

    def on_discard(self, state: ClaimState, play: Play) -> None:
        if state.is_loser(play.seat):
            state.retrieve(play.card)
            state.charm(play.seat, Charm("bear", BEAR_BONUS, 1, play.card))
            if state.heard():
                state.tell("bear", {"seat": play.seat, "card": state.name(play.card)})


class Shapeshifters(Faction):
    id: ClassVar[str] = "shapeshifter"
    name: ClassVar[str] = "Shapeshifter"
    plural: ClassVar[str] = "Shapeshifters"
    text: ClassVar[str] = (
        "Phase 1: it changes places with a prize, and the prize becomes the card that you played."
    )

    def on_play(self, state: ClaimState, play: Play) -> None:
        if state.phase == RECRUIT:
            if all_alike(state.prizes):
                _shift(state, state.prizes[0])
            else:
                Shift(play.seat).run(state)


class Shift(Decision[ClaimState]):
    kind: ClassVar[str] = "swap"

    def moves(self, state: ClaimState) -> list[int]:
        return distinct(sorted(state.prizes), state.rules.moves.swap)

    def apply(self, state: ClaimState, move: int) -> None:
        _shift(state, move - state.rules.moves.swap)

    def refusal(self, state: ClaimState, move: int) -> str:
        return f"Your Shapeshifter must swap with a prize: {prize_titles(state)}."


def _shift(state: ClaimState, prize: int) -> None:
    shifter = state.trick.pop()
    prizes = state.prizes = state.prizes.copy()
    prizes[prizes.index(prize)] = shifter.card
    play = state.lay(shifter.seat, prize, shifter.marks)
    if state.heard():
        state.tell("swap", {**describe_play(state, play), "old": state.name(shifter.card)})


FACTIONS: Final[tuple[type[Faction], ...]] = (
    Goblins,
    Knights,
    Gnomes,
    Giants,
    Undead,
    Dwarves,
    Doppelgangers,
    Dragons,
    Trolls,
    Seers,
    Wizards,
    Druids,
    Shapeshifters,
)
