"""The powers of Ghosts, Dark Elves and Minotaurs, each of which asks a question."""

from __future__ import annotations

from typing import ClassVar, final

from conjury.engine import Decision
from conjury.games.claim.rules.collect import plays_on_table
from conjury.games.claim.rules.discards import burn
from conjury.games.claim.rules.hand import without
from conjury.games.claim.rules.journal import TOOK
from conjury.games.claim.rules.model import Haul, PlayedCard, all_alike, distinct
from conjury.games.claim.rules.power import NO_HISTORY, Power
from conjury.games.claim.rules.ranking import is_led_with
from conjury.games.claim.rules.recruit import prize_titles
from conjury.games.claim.rules.state import ClaimState


class KeepOrPass(Decision[ClaimState]):
    """Keep one of `plays`, which lie in the trick, or pass."""

    def __init__(self, seat: int, plays: list[PlayedCard]) -> None:
        super().__init__(seat)
        self.plays = plays

    def moves(self, state: ClaimState) -> list[int]:
        first = state.rules.moves.first
        return [first["pass"], *distinct(sorted([p.card for p in self.plays]), first["keep"])]

    def apply(self, state: ClaimState, move: int) -> None:
        for play in self.plays:
            if play.card == move - state.rules.moves.first["keep"]:
                state.take_from_trick(play)
                self.keep(state, play.card)
                return

    def keep(self, state: ClaimState, card: int) -> None:
        raise NotImplementedError


@final
class StaysAsFollower(Power):
    """Phase 1: you may keep the one that you played as your follower, in place of your due."""

    verbs: ClassVar[tuple[str, ...]] = ("keep",)
    decisions: ClassVar[tuple[str, ...]] = ("ghost", "forfeit")

    def __init__(self) -> None:
        super().__init__(NO_HISTORY)

    def before_follower(self, state: ClaimState, seat: int) -> None:
        own = [play for play in state.trick if play.seat == seat and self.is_of(play)]
        if own:
            state.push(KeepGhost(seat, own))


@final
class KeepGhost(KeepOrPass):
    kind: ClassVar[str] = "ghost"

    def keep(self, state: ClaimState, card: int) -> None:
        seat = self.seat
        state.seats[seat].recruits.add(card)
        state.note(TOOK, seat, card)
        state.served += 1
        if state.heard():
            state.tell("haunt", {"seat": seat, "card": state.name(card)})
        if not state.prizes:
            burn(state)
            state.tell("forfeit", {"seat": seat})
        elif all_alike(state.prizes):
            _forfeit(state, seat, state.prizes[0])
        else:
            state.push(ForfeitPrize(seat))

    def refusal(self, state: ClaimState, move: int) -> str:
        return "Take your Ghost back as your follower, or pass."


@final
class ForfeitPrize(Decision[ClaimState]):
    kind: ClassVar[str] = "forfeit"

    def moves(self, state: ClaimState) -> list[int]:
        return distinct(sorted(state.prizes), state.rules.moves.first["discard"])

    def apply(self, state: ClaimState, move: int) -> None:
        _forfeit(state, self.seat, move - state.rules.moves.first["discard"])

    def refusal(self, state: ClaimState, move: int) -> str:
        return f"You kept your Ghost, so discard a prize: {prize_titles(state)}."


def _forfeit(state: ClaimState, seat: int, prize: int) -> None:
    state.prizes = without(state.prizes, prize)
    state.discard(prize)
    if state.heard():
        state.tell("forfeit", {"seat": seat, "card": state.name(prize)})


@final
class LosersTakeBack(Power):
    """Phase 2: if one leads and wins, the losers may pick their cards up again."""

    verbs: ClassVar[tuple[str, ...]] = ("keep",)
    decisions: ClassVar[tuple[str, ...]] = ("minotaur",)

    def __init__(self) -> None:
        super().__init__(NO_HISTORY)

    def before_giving(self, state: ClaimState, play: PlayedCard) -> None:
        plays = state.decided().plays
        if play is plays[0] and is_led_with(state, self.faction, plays):
            for seat in state.losers_worst_first():
                own = [other for other in plays_on_table(state) if other.seat == seat]
                if own:
                    state.push(TakeBack(seat, own))


@final
class TakeBack(KeepOrPass):
    kind: ClassVar[str] = "minotaur"

    def keep(self, state: ClaimState, card: int) -> None:
        state.return_to_hand(self.seat, card)
        if state.heard():
            state.tell("escape", {"seat": self.seat, "card": state.name(card)})

    def refusal(self, state: ClaimState, move: int) -> str:
        return "A led Minotaur has won. You may keep the card that you played, or pass."


@final
class CostsAScoredCard(Power):
    """Phase 2: a trick that brings you any costs you a scored card of another faction."""

    decisions: ClassVar[tuple[str, ...]] = ("dark-elf",)

    def after_scoring(self, state: ClaimState, hauls: list[Haul]) -> None:
        for seat in sorted({haul.seat for haul in hauls if haul.power.faction == self.faction}):
            state.push(DiscardFromPile(seat, self.faction))


@final
class DiscardFromPile(Decision[ClaimState]):
    kind: ClassVar[str] = "dark-elf"

    def __init__(self, seat: int, faction: int) -> None:
        super().__init__(seat)
        self.faction = faction

    def run(self, state: ClaimState) -> None:
        if self.moves(state):
            state.decision = self

    def moves(self, state: ClaimState) -> list[int]:
        cards, pile = state.rules.cards, state.pile(self.seat)
        others = [c for c in pile if c < cards.count and cards.faction[c] != self.faction]
        return distinct(sorted(others), state.rules.moves.first["discard"])

    def apply(self, state: ClaimState, move: int) -> None:
        card = move - state.rules.moves.first["discard"]
        state.pile(self.seat).remove(card)
        state.discard(card)
        if state.heard():
            state.tell("betray", {"seat": self.seat, "card": state.name(card)})

    def refusal(self, state: ClaimState, move: int) -> str:
        return "You collected a Dark Elf, so discard a scored card of another faction."
