"""Who saw which card go where.

Play only appends a number to the journal. What a seat can tell from it is worked out when a view
or a perspective is wanted, so search pays next to nothing for memory.
"""

from __future__ import annotations

from typing import Final, cast, final

from mypy_extensions import i64

from conjury.games.claim.rules.bitset import CAPACITY, EMPTY, only
from conjury.games.claim.rules.model import NONE

# Seen by all.
SHED: Final = 0  # the card left the seat's hand
RETURNED: Final = 1  # the card went into the seat's hand
TURNED: Final = 2  # the card was turned up from the deck
TOOK: Final = 3  # the seat took the card as a follower
SHUFFLED: Final = 4
MUSTERED: Final = 5  # the followers became the hands
BURNED: Final = 6  # the top card of the deck was discarded unseen
UNEARTHED: Final = 7  # the card, which was discarded unseen, was turned up
LACKED: Final = 8  # a faction, in place of the card: the seat had shown to lack it, before passing
# All see the deed, but the seat alone sees the card.
DREW: Final = 9
PASSED: Final = 10  # to the next seat. Every seat does so at once
# Seen by the seat alone.
RECEIVED: Final = 11  # the card is about to be passed to it
PEEKED: Final = 12  # the card is the next one down from the top of the deck
SPIED: Final = 13  # plus a holder's seat: the card is in that hand


def entry(deed: i64, seat: i64, card: i64) -> i64:
    return deed + 32 * seat + 128 * (card + 1)


_UNSEEN: Final = -1  # in place of an entry that another seat may not know of at all
# Python would allocate each number above 256 afresh.
_READY_MADE: Final[list[object]] = list(range(entry(0, 0, CAPACITY)))


def write_entry(journal: list[int], deed: i64, seat: i64, card: i64) -> None:
    noted = entry(deed, seat, card)
    if card < CAPACITY:
        cast("list[object]", journal).append(_READY_MADE[noted])
    else:
        journal.append(noted)


def _deed(noted: int) -> int:
    return noted & 31


def _seat(noted: int) -> int:
    return (noted >> 5) & 3


def _card(noted: int) -> int:
    return (noted >> 7) - 1


def seen_by(journal: list[int], viewer: int) -> list[int]:
    """The journal without the secrets of other seats."""
    seen: list[int] = []
    for noted in journal:
        if (shown := _as_seen_by(noted, viewer)) != _UNSEEN:
            seen.append(shown)
    return seen


def _as_seen_by(noted: int, viewer: int) -> int:
    if _deed(noted) < DREW or _seat(noted) == viewer:
        return noted
    return entry(_deed(noted), _seat(noted), NONE) if _deed(noted) < RECEIVED else _UNSEEN


@final
class Recall:
    """What one viewer can tell of the cards that it cannot see now.

    `held` and `recruited` are the cards known to be in each hand and among each seat's followers,
    `top` those known to be on top of the deck, top first, and `burned` those known to be among
    the unseen discards. `lacking` is, as a `BitSet` for each seat, what the rest of its hand is
    still known to lack of all that it lacked before cards were passed.

    `buried` cards were seen going into a shuffle, and have not been seen to leave the deck. Each
    is still there, or was one of a seat's `late_draws`. In phase 2 it may since have come to light
    in that seat's hand, among the cards that `surfaced` there unannounced.
    """

    def __init__(self, journal: list[int], viewer: int, players: int) -> None:
        self.held: list[list[int]] = [[] for _ in range(players)]
        self.recruited: list[list[int]] = [[] for _ in range(players)]
        self.surfaced: list[list[int]] = [[] for _ in range(players)]
        self.top: list[int] = []
        self.burned: list[int] = []
        self.lacking = [EMPTY] * players
        self.buried: list[int] = []
        self.late_draws = [0] * players
        self._viewer = viewer
        self._shuffled = False
        self._mustered = False
        self._spied: list[int] = []
        self._passed: list[int] = []
        self._received = NONE
        self.journal = journal
        self._entries_read: i64 = 0
        self.catch_up()

    def catch_up(self) -> None:
        """Take in what has since been added to the journal."""
        journal = self.journal
        for place in range(self._entries_read, i64(len(journal))):
            if (noted := _as_seen_by(journal[place], self._viewer)) != _UNSEEN:
                self._read(_deed(noted), _seat(noted), _card(noted))
        self._entries_read = len(journal)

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
            self.lacking = [EMPTY] * len(self.held)
        elif deed == BURNED:
            if (known := self._leaves_deck(NONE)) != NONE:
                self.burned.append(known)
        elif deed == UNEARTHED:
            if card in self.burned:
                self.burned.remove(card)
            else:
                self._unbury(card)
        elif deed == LACKED:
            self.lacking[seat] |= int(only(card))
        elif deed == RECEIVED:
            self._received = card
        elif deed == PASSED:
            self._passed.append(card)
            if len(self._passed) == len(self.held):
                self._pass_round()
        else:
            self._spy(deed - SPIED, card)

    def _pass_round(self) -> None:
        """A hand that has passed a card unseen may have passed any, so none of it is known."""
        players, passed = len(self.held), self._passed
        if self._received != NONE:
            passed[self._viewer - 1] = self._received
        for seat, card in enumerate(passed):
            if card in self.held[seat]:
                self.held[seat].remove(card)
            elif card == NONE and self.held[seat]:
                self.held[seat], self.lacking[seat] = [], EMPTY
        lacked = self.lacking.copy()
        for seat, card in enumerate(passed):
            if card == NONE:
                self.lacking[(seat + 1) % players] &= lacked[seat]
            else:
                self.held[(seat + 1) % players].append(card)
        self._passed, self._received = [], NONE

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
