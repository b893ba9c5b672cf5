"""What the rules of thumb take things to be worth: as guessed, and as fitted."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Final


@dataclass
class Weights:
    """Worths, in points of a rival's life. The defaults are what a sensible player might guess."""

    own_life: float = 1.0
    own_peril: float = 1.0  # more for each point lost, divided by the life that is left
    rival_peril: float = 1.0
    in_reach: float = 1.0  # leaving a rival where a Blast in hand can finish them
    heal: float = 0.7
    heal_peril: float = 1.0
    draw: float = 0.5
    draw_need: float = 0.5  # more for each card, divided by the cards held
    discard: float = 0.55
    own_discard: float = 0.55
    turn: float = 2.0
    sacrifice: float = 1.0  # on top of the life
    risk: float = 0.4  # the share of a Spell's worth that full hands around the table take away
    bait: float = 0.5  # the counter that it may draw out
    hold_blast: float = 0.2  # for each point of damage that playing it gives up for later
    hold_spell: float = 0.1
    hold_counter: float = 0.8
    hold_last: float = 0.5  # more, divided by the counters held
    hold_early: float = 0.3  # more, for each ten points that the weakest player has
    hold_cancel: float = 0.3
    hold_shift: float = 0.6
    hold_extra: float = 0.3  # for each point of a counter's other effects
    keep_counter: float = 1.3  # when discarding
    keep_blast: float = 0.5
    keep_turn: float = 1.0
    keep_heal: float = 0.8
    keep_draw: float = 0.55


PLAIN: Final = Weights()
# From self-play with `conjury.lab.tuning`; docs/bots.md has the script. With two players:
FITTED: Final = Weights(
    own_life=0.12,
    own_peril=0.78,
    rival_peril=1.24,
    in_reach=1.82,
    heal=0.33,
    heal_peril=4.23,
    draw=2.2,
    draw_need=1.01,
    discard=0.5,
    own_discard=0.0,
    turn=8.0,
    sacrifice=0.66,
    risk=0.44,
    bait=1.0,
    hold_blast=1.15,
    hold_spell=0.3,
    hold_counter=0.51,
    hold_last=0.52,
    hold_early=0.35,
    hold_cancel=0.99,
    hold_shift=1.24,
    hold_extra=0.93,
    keep_counter=0.93,
    keep_blast=0.23,
    keep_turn=0.46,
    keep_heal=0.98,
    keep_draw=1.41,
)
# With three, where a blow at one rival helps the other, and so defence counts for more:
CROWD: Final = Weights(
    own_life=0.62,
    own_peril=4.44,
    rival_peril=0.41,
    in_reach=0.73,
    heal=0.45,
    heal_peril=8.06,
    draw=0.87,
    draw_need=0.78,
    discard=0.16,
    own_discard=0.46,
    turn=11.49,
    sacrifice=0.14,
    risk=0.46,
    bait=1.29,
    hold_blast=0.41,
    hold_spell=0.38,
    hold_counter=0.25,
    hold_last=0.17,
    hold_early=0.11,
    hold_cancel=3.5,
    hold_shift=1.85,
    hold_extra=0.62,
    keep_counter=1.12,
    keep_blast=0.02,
    keep_turn=0.15,
    keep_heal=0.88,
    keep_draw=0.9,
)
