"""Who saw which card go where.

Play only appends a number to the journal. What a seat can tell from it is worked out when a view
or a perspective is wanted, so search pays next to nothing for memory.
"""

from __future__ import annotations

from typing import Final

from mypy_extensions import i64

from conjury.games.claim.rules.model import NONE

# Seen by all.
SHED: Final = 0  # the card left the seat's hand
RETURNED: Final = 1  # the card went into the seat's hand
TURNED: Final = 2  # the card was turned up from the deck
TOOK: Final = 3  # the seat took the card as a follower
SHUFFLED: Final = 4
MUSTERED: Final = 5  # the followers became the hands
# All see that the seat drew, but it alone sees the card.
DREW: Final = 6
# Seen by the seat alone.
PEEKED: Final = 7  # the card is the next one down from the top of the deck
SPIED: Final = 8  # plus a holder's seat: the card is in that hand


def entry(deed: i64, seat: i64, card: i64) -> i64:
    return deed + 16 * seat + 64 * (card + 1)


def _deed(noted: int) -> int:
    return noted & 15


def _seat(noted: int) -> int:
    return (noted >> 4) & 3


def _card(noted: int) -> int:
    return (noted >> 6) - 1


def seen_by(journal: list[int], viewer: int) -> list[int]:
    """The journal without the secrets of other seats."""
    seen: list[int] = []
    for noted in journal:
        if _deed(noted) < DREW or _seat(noted) == viewer:
            seen.append(noted)
        elif _deed(noted) == DREW:
            seen.append(entry(DREW, _seat(noted), NONE))
    return seen


class Recall:
    """What one viewer can tell of the cards that it cannot see now.

    `held` and `recruited` are the cards known to be in each hand and among each seat's followers,
    and `top` those known to be on top of the deck, top first.

    `buried` cards were seen going into a shuffle, and have not been seen to leave the deck. Each
    is still there, or was one of a seat's `late_draws`. In phase 2 it may since have come to light
    in that seat's hand, among the cards that `surfaced` there unannounced.
    """

    def __init__(self, journal: list[int], viewer: int, players: int) -> None:
        self.held: list[list[int]] = [[] for _ in range(players)]
        self.recruited: list[list[int]] = [[] for _ in range(players)]
        self.surfaced: list[list[int]] = [[] for _ in range(players)]
        self.top: list[int] = []
        self.buried: list[int] = []
        self.late_draws = [0] * players
        self._viewer = viewer
        self._shuffled = False
        self._mustered = False
        self._spied: list[int] = []
        self.read(journal)

    def read(self, entries: list[int]) -> None:
        """Take in the journal's next entries."""
        for noted in seen_by(entries, self._viewer):
            self._read(_deed(noted), _seat(noted), _card(noted))

    def _read(self, deed: int, seat: int, card: int) -> None:
        if deed == SHED:
            if card in self.held[seat]:
                self.held[seat].remove(card)
            elif self._mustered:
                self.surfaced[seat].append(card)
        elif deed == TOOK:
            self.recruited[seat].append(card)
        elif deed == TURNED:
            self._leaves_deck(card)
        elif deed == DREW:
            known = self._leaves_deck(card)
            if known != NONE:
                self.recruited[seat].append(known)
            elif self._shuffled and seat != self._viewer:
                self.late_draws[seat] += 1
        elif deed == RETURNED:
            self.held[seat].append(card)
        elif deed == PEEKED:
            self._unbury(card)
            self.top.append(card)
        elif deed == SHUFFLED:
            self._shuffled = True
            self.buried += self.top
            self.top = []
        elif deed == MUSTERED:
            self._mustered = True
            self.held, self.recruited = self.recruited, self.held
        else:
            self._spy(deed - SPIED, card)

    def _leaves_deck(self, card: int) -> int:
        """The top card has gone. Which it was, if the viewer can tell."""
        if self.top:
            return self.top.pop(0)
        self._unbury(card)
        return card

    def _unbury(self, card: int) -> None:
        if card in self.buried:
            self.buried.remove(card)

    def _spy(self, holder: int, card: int) -> None:
        """A spied card is news only if more like it were spied than were known to be there."""
        self._spied.append(card)
        if self._spied.count(card) > self.held[holder].count(card):
            self.held[holder].append(card)
            self.surfaced[holder].append(card)
