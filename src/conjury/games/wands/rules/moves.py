"""The move space: every play in card order, `sacrifice`, `pass`, then every discard."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64, mypyc_attr

from conjury.engine.core.movespace import MoveSpace
from conjury.games.wands.rules.cards import CardKind, Target, WandsCard

NOBODY: Final = -1


@mypyc_attr(serializable=True)
class PlayMove:
    """A card's move or, if it `chooses` a target, the first of its moves: one for each seat."""

    def __init__(self, move: i64, chooses: bool) -> None:
        self.move = move
        self.chooses = chooses


@mypyc_attr(serializable=True)
class WandsMoves:
    def __init__(self, cards: list[WandsCard], players: int) -> None:
        space = MoveSpace()
        self.first_play: list[int] = []  # by card; a chosen target's seat is added to it
        self.card_played: list[WandsCard] = []  # by move
        self.seat_chosen: list[int] = []  # by move
        for card in cards:
            seats = list(range(players)) if card.target is Target.CHOSEN else [NOBODY]
            aims = [card.id if seat == NOBODY else f"{card.id} {seat}" for seat in seats]
            self.first_play.append(space.add("play", aims))
            self.card_played += [card] * len(seats)
            self.seat_chosen += seats
        self.on_turn = [self._usable(card, card.kind is not CardKind.COUNTER) for card in cards]
        self.in_answer = [self._usable(card, card.kind is CardKind.COUNTER) for card in cards]
        self.sacrifice = space.add_word("sacrifice")
        self.pass_ = space.add_word("pass")
        self.first_discard = space.add("discard", [card.id for card in cards])
        self.names = space.names

    def _usable(self, card: WandsCard, usable: bool) -> PlayMove | None:
        return (
            PlayMove(self.first_play[card.number], card.target is Target.CHOSEN) if usable else None
        )

    def is_play(self, move: int) -> bool:
        return move < self.sacrifice
