"""What the fitted weights weigh. Each faction has its own weight for every feature.

A card's height is the share of its faction that it beats, and its kin are its faction's cards.
A change here calls for `python -m scripts.fit_claim`.
"""

from __future__ import annotations

from typing import Final

# Playing a card in phase 1. These count from `LEADING` or `ANSWERING`.
LEADING: Final = 0
ANSWERING: Final = 16
PLAYED: Final = 0
HEIGHT: Final = 1
HEIGHT_SQUARED: Final = 2
KIN_HELD: Final = 3
LAST_OF_KIN: Final = 4
EARLY: Final = 5
EARLY_HEIGHT: Final = 6
KIN_LACKED: Final = 7  # by the next player
CHANCE: Final = 8  # of winning the trick
CHANCE_OVER: Final = 9  # each card that is already in the trick
PRIZE: Final = 10  # this and the next three are multiplied by the chance
PRIZE_HEIGHT: Final = 11
PRIZE_HEIGHT_SQUARED: Final = 12
PRIZE_KIN: Final = 13  # among the player's followers
SWAPPED: Final = 14  # for the prize that a card trades places with
SWAPPED_HEIGHT: Final = 15

# Playing a card in phase 2. These count from one of the next four.
WINNING_LEAD: Final = 32
LOSING_LEAD: Final = 50
WINNING_ANSWER: Final = 68
LOSING_ANSWER: Final = 86
SPENT: Final = 0
SPENT_HEIGHT: Final = 1
NEED: Final = 2  # how open the faction's vote is
NEED_HEIGHT: Final = 3
AHEAD: Final = 4  # in the score piles
OURS: Final = 5  # kin in hand
THEIRS: Final = 6
UNOPPOSED: Final = 7  # no opponent holds its kin
UNOPPOSED_NEED: Final = 8
MASTER: Final = 9  # opponents hold its kin, but none higher
MASTER_NEED: Final = 10
CARDS_LEFT: Final = 11
ON_TABLE: Final = 12  # each card that is already in the trick
ON_TABLE_NEED: Final = 13
ON_TABLE_CLOSE: Final = 14
CLOSE: Final = 15  # how even the faction's vote looks, counting the hands too
BEATS: Final = 16  # the share of the opponents' kin that are lower
BEATS_CLOSE: Final = 17

# A side's prospects as phase 2 begins.
FOLLOWERS: Final = 104
HEIGHTS: Final = 105
HIGH_HEIGHTS: Final = 106
VOID: Final = 107
SCORED: Final = 108
MORE_CARDS: Final = 109  # than an opponent, with diminishing returns
MORE_HEIGHT: Final = 110
MASTERS: Final = 111
COVERS: Final = 112  # opponents' cards that can each be beaten by a card of their own kin
TOP_CARD: Final = 113

# It belongs to no faction, so the first one's weight stands for all.
FIRST_LEAD: Final = 114

# These are 0 but for factions with a power of the kind. The first is one of the prospects.
TOKENS: Final = 115  # that a side holds, times its cards that they raise
CAPTURES: Final = 116  # phase 1: the card takes the one before it into the score pile
SURPRISE: Final = 117  # what the trick does to the faction's vote, beyond one for each card
LASTING: Final = 118  # the ranks that its cards in the trick will add to their collector's cards
WASTED: Final = 119  # how much the other side needed the cards that its win discards

WIDTH: Final = 120
