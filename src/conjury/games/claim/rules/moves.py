"""The move space. `play CARD` comes first, so that such a move's number is its card's."""

from __future__ import annotations

from typing import final

from mypy_extensions import i64

from conjury.engine.core.movespace import MoveSpace


@final
class ClaimMoves(MoveSpace):
    """`blocks` has the words that may follow each verb, and `first` each verb's first move."""

    def __init__(self, blocks: dict[str, list[str]], order: tuple[str, ...]) -> None:
        super().__init__()
        self.first: dict[str, int] = {}
        for verb in in_order(list(blocks), order):
            words = blocks[verb]
            self.first[verb] = self.add(verb, words) if words else self.add_word(verb)
        self.take: i64 = self.first["take"]
        self.card_verbs = [verb for verb, words in blocks.items() if words == blocks["play"]]


def in_order(names: list[str], order: tuple[str, ...]) -> list[str]:
    """Those that `order` lists, as it lists them, and then the others."""
    return [name for name in order if name in names] + [name for name in names if name not in order]
