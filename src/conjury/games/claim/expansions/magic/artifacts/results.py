"""Artifacts of the result window, when the trick has a winner."""

from __future__ import annotations

from typing import ClassVar, Final

from conjury.engine import Step
from conjury.engine.wording import listed
from conjury.games.claim.expansions.magic.artifacts.artifact import CARD, SEAT, Artifact
from conjury.games.claim.expansions.magic.artifacts.windows import Artifacts
from conjury.games.claim.rules.collect import lift_cards, start_collecting
from conjury.games.claim.rules.hand import take_out
from conjury.games.claim.rules.journal import SHUFFLED, SPIED
from conjury.games.claim.rules.model import (
    BATTLE,
    BY_DECREE,
    BY_RIGHT,
    DECIDED,
    NONE,
    RECRUIT,
    distinct,
)
from conjury.games.claim.rules.power import POWERLESS
from conjury.games.claim.rules.recruit import SETTLE, LookAtDeck, next_in_line
from conjury.games.claim.rules.state import ClaimState

BALL_DEPTH: Final = 3
LANTERN_SHOWS: Final = 3
LANTERN_NEEDS: Final = 5


class Staff(Artifact):
    id: ClassVar[str] = "staff"
    name: ClassVar[str] = "Staff of Order"
    timing: ClassVar[str] = "after losing any trick but the game's last"
    text: ClassVar[str] = "You lead the next trick."
    when: ClassVar[tuple[int, ...]] = (DECIDED,)

    def fits(self, state: ClaimState, seat: int) -> bool:
        return state.is_loser(seat) and not state.is_last_trick()

    def use(self, state: ClaimState, seat: int, argument: int) -> None:
        state.claim_lead(seat, BY_RIGHT)


class Ball(Artifact):
    id: ClassVar[str] = "ball"
    name: ClassVar[str] = "Crystal Ball"
    timing: ClassVar[str] = "in phase 1, as a loser who is about to draw blind"
    text: ClassVar[str] = "See the top three cards and keep one. The deck is then shuffled."
    when: ClassVar[tuple[int, ...]] = (DECIDED,)

    def fits(self, state: ClaimState, seat: int) -> bool:
        return state.phase == RECRUIT and state.is_loser(seat) and next_in_line(state) == seat

    def use(self, state: ClaimState, seat: int, argument: int) -> None:
        state.component(Artifacts).sequel = ChooseFromTop(seat, BALL_DEPTH)


class ChooseFromTop(LookAtDeck):
    kind: ClassVar[str] = "ball"

    def moves(self, state: ClaimState) -> list[int]:
        return distinct(sorted(state.deck[-self.depth :]), state.rules.moves.take)

    def apply(self, state: ClaimState, move: int) -> None:
        card = move - state.rules.moves.take
        take_out(state.deck, card)
        state.rng.shuffle(state.deck)
        state.deck.append(card)
        state.note(SHUFFLED, self.seat, NONE)
        state.draw_follower(self.seat)
        if state.heard():
            state.tell("shuffle", {}, chance=True)
        state.push(SETTLE)

    def refusal(self, state: ClaimState, move: int) -> str:
        cards = [state.rules.cards.title(c) for c in distinct(sorted(state.deck[-self.depth :]))]
        return f"Take one of the cards that the Crystal Ball shows: {listed(cards, 'or')}."


class Horn(Artifact):
    id: ClassVar[str] = "horn"
    name: ClassVar[str] = "Horn of Silence"
    timing: ClassVar[str] = "in phase 2, once a trick is decided"
    text: ClassVar[str] = "Everyone collects the cards that they played. The winner leads next."
    when: ClassVar[tuple[int, ...]] = (DECIDED,)

    def fits(self, state: ClaimState, seat: int) -> bool:
        return state.phase == BATTLE

    def use(self, state: ClaimState, seat: int, argument: int) -> None:
        state.claim_lead(state.winner, BY_DECREE)
        state.component(Artifacts).sequel = GiveBack()


class GiveBack(Step[ClaimState]):
    def run(self, state: ClaimState) -> None:
        for play in lift_cards(state):
            state.collect(play.seat, play.card, POWERLESS)
        start_collecting(state, True)


class Spear(Artifact):
    id: ClassVar[str] = "spear"
    name: ClassVar[str] = "Spear of Vengeance"
    timing: ClassVar[str] = "in phase 2, after losing a trick"
    text: ClassVar[str] = "One played card leaves the game."
    when: ClassVar[tuple[int, ...]] = (DECIDED,)
    takes: ClassVar[str] = CARD
    needs: ClassVar[str] = "a card that was played to this trick"

    def fits(self, state: ClaimState, seat: int) -> bool:
        return state.phase == BATTLE and state.is_loser(seat)

    def arguments(self, state: ClaimState, seat: int) -> list[int]:
        plays = [*state.component(Artifacts).aside, *state.trick]
        return distinct(sorted([play.card for play in plays]))

    def use(self, state: ClaimState, seat: int, argument: int) -> None:
        artifacts = state.component(Artifacts)
        # The verdict shares the trick's list, and must keep every card.
        plays = [*artifacts.aside, *state.trick]
        place = [play.card for play in plays].index(argument)
        aside = len(artifacts.aside) - (1 if place < len(artifacts.aside) else 0)
        del plays[place]
        artifacts.aside, state.trick = tuple(plays[:aside]), plays[aside:]
        state.discard(argument)


class Lantern(Artifact):
    id: ClassVar[str] = "lantern"
    name: ClassVar[str] = "Eternal Lantern"
    timing: ClassVar[str] = "in phase 2, after winning a trick"
    text: ClassVar[str] = "An opponent with at least five cards shows you three, at random."
    when: ClassVar[tuple[int, ...]] = (DECIDED,)
    takes: ClassVar[str] = SEAT
    needs: ClassVar[str] = "an opponent who holds five or more cards"

    def fits(self, state: ClaimState, seat: int) -> bool:
        return state.phase == BATTLE and seat == state.winner

    def arguments(self, state: ClaimState, seat: int) -> list[int]:
        return [s for s in state.opponents(seat) if state.seats[s].held.size >= LANTERN_NEEDS]

    def use(self, state: ClaimState, seat: int, argument: int) -> None:
        state.push(Spy(seat, argument))


class Spy(Step[ClaimState]):
    def __init__(self, seat: int, target: int) -> None:
        self.seat = seat
        self.target = target

    def run(self, state: ClaimState) -> None:
        seat, target = self.seat, self.target
        hand = state.seats[target].hand
        state.rng.shuffle(hand)
        shown = sorted(hand[:LANTERN_SHOWS])
        for card in shown:
            state.note(SPIED + target, seat, card)
        if state.heard():
            told = {"seat": seat, "target": target}
            secret = {"cards": state.rules.cards.names(shown)}
            state.tell("spy", told, secret, (seat,), reveals=True, chance=True)
