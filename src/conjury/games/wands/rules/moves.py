"""The move space: every play in card order, `sacrifice`, `pass`, every discard, every take.

Only a set in which some card recalls has the takes.
"""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64, mypyc_attr

from conjury.engine.core.movespace import MoveSpace
from conjury.games.wands.rules.cards import CardKind, Target, WandsCard
from conjury.games.wands.rules.effects import unfolded
from conjury.games.wands.rules.ways import ways_of

NOBODY: Final = -1


@mypyc_attr(serializable=True)
class PlayMove:
    """A card's move or, if it `chooses` a target, the first of its moves: one for each seat.

    A card with a cost or a choice is not `plain`, and has the moves from `move` up to `end`.
    """

    def __init__(self, move: i64, end: i64, chooses: bool, plain: bool) -> None:
        self.move = move
        self.end = end
        self.chooses = chooses
        self.plain = plain


@mypyc_attr(serializable=True)
class WandsMoves:
    def __init__(self, cards: list[WandsCard], players: int, recalls: bool) -> None:
        space = MoveSpace()
        self.first_play: list[int] = []  # by card; a chosen target's seat is added to it
        self.card_played: list[WandsCard] = []  # by move: the way in which it is cast
        self.seat_chosen: list[int] = []  # by move
        self.on_turn: list[PlayMove | None] = []  # by card
        self.in_answer: list[PlayMove | None] = []
        for card in cards:
            first, ways = len(space.names), ways_of(card)
            for way in ways:
                seats = list(range(players)) if way.target is Target.CHOSEN else [NOBODY]
                space.add("play", [_play_name(way, seat) for seat in seats])
                self.card_played += [way] * len(seats)
                self.seat_chosen += seats
            play = PlayMove(first, len(space.names), card.target is Target.CHOSEN, ways[0] is card)
            self.first_play.append(first)
            self.on_turn.append(None if card.kind is CardKind.COUNTER else play)
            self.in_answer.append(play if card.kind is CardKind.COUNTER else None)
        self.all_effects = [unfolded(way.effects) for way in self.card_played]  # by move
        self.sacrifice = space.add_word("sacrifice")
        self.pass_ = space.add_word("pass")
        self.first_discard = space.add("discard", [card.id for card in cards])
        self.first_take = space.add("take", [card.id for card in cards] if recalls else [])
        self.names = space.names

    def is_play(self, move: int) -> bool:
        return move < self.sacrifice


def _play_name(way: WandsCard, seat: int) -> str:
    name = way.id if seat == NOBODY else f"{way.id} {seat}"
    return f"{name} option {way.option}" if way.option > 0 else name
