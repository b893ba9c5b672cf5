"""Inventing the fingerprints that a seat did not see, so that they fit those that it did.

A token that the seat gave away is still somewhere, and one that it was given must have been in the
giver's hand. So the whole history is played again, token by token. A token drawn unseen has no
face until the seat is handed it, or the history is over.
"""

from __future__ import annotations

from typing import Final

from conjury.engine import Rng
from conjury.games.first_class.modules.murder.rules.state import (
    FACES,
    PILE,
    UNSEEN,
    TokenTransfer,
)

# How readily a player gets rid of a token, by its fingerprints. Last is a token with no face yet.
_EAGERNESS: Final[list[int]] = [1, 3, 9, 27, 6]


class HistoryGuess:
    """A token is known by the place in `history` at which it was drawn."""

    def __init__(self, history: list[TokenTransfer], tokens: list[int], rng: Rng) -> None:
        self._history = history
        self._rng = rng
        self._faces = [each.prints for each in history]
        self._holders = [PILE] * len(history)
        self._moved = list(range(len(history)))  # the token of each transfer
        self._spare = [tokens.count(prints) for prints in range(FACES)]  # faces not given out
        self._dead_ends: set[str] = set()
        for each in history:
            if each.source == PILE and each.prints != UNSEEN:
                self._spare[each.prints] -= 1

    def complete(self) -> tuple[list[TokenTransfer], list[int]]:
        """The history with every face filled in, and the pile that it leaves."""
        found = self._play_from(0)
        assert found, "the true history fits, so some history does"
        pile = [prints for prints in range(FACES) for _ in range(self._spare[prints])]
        self._rng.shuffle(pile)
        for place, token in enumerate(self._moved):
            if token != place and self._faces[token] == UNSEEN:
                # It was got rid of, so it was probably a bad one: the higher of two.
                self._faces[token] = pile.pop(pile.index(max(pile[:2])))
                self._rng.shuffle(pile)
        history: list[TokenTransfer] = []
        for place, each in enumerate(self._history):
            token = self._moved[place]
            if self._faces[token] == UNSEEN:
                self._faces[token] = pile.pop()
            history.append(TokenTransfer(each.source, each.target, self._faces[token]))
        return history, pile

    def _play_from(self, place: int) -> bool:
        """Choose a token for this transfer and all later ones, going back from dead ends."""
        if place == len(self._history):
            return True
        if self._history[place].source == PILE:
            return self._try(place, place)
        if self._dead_ends and self._position(place) in self._dead_ends:
            return False
        tokens = self._candidates(place)
        while tokens:
            token = self._likely(tokens)
            if self._try(place, token):
                return True
            tokens = [other for other in tokens if self._faces[other] != self._faces[token]]
        self._dead_ends.add(self._position(place))
        return False

    def _candidates(self, place: int) -> list[int]:
        transfer = self._history[place]
        held = [token for token in range(place) if self._holders[token] == transfer.source]
        if transfer.prints == UNSEEN:
            return held
        fitting = [transfer.prints, UNSEEN] if self._spare[transfer.prints] else [transfer.prints]
        return [token for token in held if self._faces[token] in fitting]

    def _likely(self, tokens: list[int]) -> int:
        lots = [token for token in tokens for _ in range(_EAGERNESS[self._faces[token]])]
        return self._rng.pick(lots)

    def _try(self, place: int, token: int) -> bool:
        transfer = self._history[place]
        gets_face = self._faces[token] == UNSEEN and transfer.prints != UNSEEN
        if gets_face:
            self._faces[token] = transfer.prints
            self._spare[transfer.prints] -= 1
        self._holders[token], self._moved[place] = transfer.target, token
        if self._play_from(place + 1):
            return True
        self._holders[token] = transfer.source
        if gets_face:
            self._faces[token] = UNSEEN
            self._spare[transfer.prints] += 1
        return False

    def _position(self, place: int) -> str:
        """All that the rest of the history depends on."""
        held = [(seat, self._faces[n]) for n, seat in enumerate(self._holders) if seat >= 0]
        return str((place, self._spare, sorted(held)))
