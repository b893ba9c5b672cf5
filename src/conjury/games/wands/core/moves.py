"""The move space: every play in card order, `sacrifice`, `pass`, then every discard."""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64, mypyc_attr

from conjury.games.wands.core.cards import Card, Kind, Target

NOBODY: Final = -1


@mypyc_attr(serializable=True)
class Play:
    """A card's move or, if it `chooses` a target, the first of its moves: one for each seat."""

    def __init__(self, move: i64, chooses: bool) -> None:
        self.move = move
        self.chooses = chooses


@mypyc_attr(serializable=True)
class Moves:
    def __init__(self, cards: list[Card], players: int) -> None:
        self.names: list[str] = []
        self.first_play: list[int] = []  # by card; a chosen target's seat is added to it
        self.card_played: list[Card] = []  # by move
        self.seat_chosen: list[int] = []  # by move
        for card in cards:
            self.first_play.append(len(self.names))
            for seat in list(range(players)) if card.target is Target.CHOSEN else [NOBODY]:
                self.names.append(f"play {card.id}" + ("" if seat == NOBODY else f" {seat}"))
                self.card_played.append(card)
                self.seat_chosen.append(seat)
        self.on_turn = [self._usable(card, card.kind is not Kind.COUNTER) for card in cards]
        self.in_answer = [self._usable(card, card.kind is Kind.COUNTER) for card in cards]
        self.sacrifice = len(self.names)
        self.pass_ = self.sacrifice + 1
        self.first_discard = self.sacrifice + 2
        self.names += ["sacrifice", "pass"] + [f"discard {card.id}" for card in cards]

    def _usable(self, card: Card, usable: bool) -> Play | None:
        return Play(self.first_play[card.number], card.target is Target.CHOSEN) if usable else None

    def is_play(self, move: int) -> bool:
        return move < self.sacrifice
