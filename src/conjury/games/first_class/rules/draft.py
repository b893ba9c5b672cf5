"""The opening draft of game-end cards."""

from __future__ import annotations

from typing import ClassVar

from conjury.engine import Decision, Step
from conjury.games.first_class.rules.cards import NO_CARD
from conjury.games.first_class.rules.lists import include, minus
from conjury.games.first_class.rules.state import FirstClassState
from conjury.games.first_class.rules.turn import NewRound, end_round


class BeginGame(Step[FirstClassState]):
    """An arranged position may skip the draft, and may open with a scoring phase."""

    def __init__(self, with_draft: bool, at_scoring: bool) -> None:
        self.with_draft = with_draft
        self.at_scoring = at_scoring

    def run(self, state: FirstClassState) -> None:
        if state.heard():
            state.tell("start", {"first": state.first}, chance=True)
        for module in state.modules:
            module.on_start(state)
        if not self.with_draft:
            self.open_play(state)
            return
        players = len(state.boards)
        state.drafters = [state.after(state.first, players - 1 - n) for n in range(players)]
        state.packet = sorted(state.end_pile[: players + 1])
        state.end_pile = state.end_pile[players + 1 :]
        state.stacked = max(0, state.stacked - players - 1)
        _pass_to(state, state.drafters[0], self)

    def open_play(self, state: FirstClassState) -> None:
        state.stacked = 0
        state.refill_offer()
        if self.at_scoring:
            end_round(state)
        else:
            state.push(NewRound(state.round))


def _pass_to(state: FirstClassState, seat: int, opening: BeginGame) -> None:
    state.active = seat
    state.push(DraftEndCard(seat, opening))
    if state.heard():
        told = {"seat": seat, "count": len(state.packet)}
        state.tell("packet", told, {"cards": state.names(state.packet)}, (seat,), reveals=True)


class DraftEndCard(Decision[FirstClassState]):
    """Keep one card in secret, and pass the rest counter-clockwise."""

    kind: ClassVar[str] = "draft"

    def __init__(self, seat: int, opening: BeginGame) -> None:
        self.seat = seat
        self.opening = opening

    def moves(self, state: FirstClassState) -> list[int]:
        moves: list[int] = []
        for card in state.packet:
            include(moves, state.rules.moves.draft.move(card))
        return moves

    def apply(self, state: FirstClassState, move: int) -> None:
        seat, card = self.seat, state.rules.moves.draft.card(move)
        state.packet = minus(state.packet, card)
        state.drafted = state.drafted.copy()
        state.drafted[seat] = card
        if state.heard():
            state.tell("draft", {"seat": seat}, {"card": state.name(card)}, (seat,))
        following = state.after(seat, len(state.boards) - 1)
        if state.drafted[following] == NO_CARD:
            _pass_to(state, following, self.opening)
        else:
            _shuffle_back(state)
            self.opening.open_play(state)

    def refusal(self, state: FirstClassState, move: int) -> str:
        if state.rules.moves.draft.has(move):
            return "You must keep one of the game-end cards that you were passed."
        return "The game opens with the draft: first keep one of the game-end cards in your hand."


def _shuffle_back(state: FirstClassState) -> None:
    """The pile is in random order already, so a random place in it is as good as a shuffle."""
    pile = state.end_pile.copy()
    state.returned = state.packet[0]
    place = state.stacked + int(state.rng.below(len(pile) - state.stacked + 1))
    pile.insert(place, state.returned)
    state.end_pile = pile
    state.packet = []
    if state.heard():
        state.tell("shuffle", {}, chance=True)
