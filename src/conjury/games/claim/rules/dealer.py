"""Dealing unseen cards to hands that are known to lack some factions, without ever retrying."""

from __future__ import annotations

from mypy_extensions import mypyc_attr

from conjury.engine import Rng
from conjury.games.claim.rules.bitset import has, only
from conjury.games.claim.rules.hand import Hand
from conjury.games.claim.rules.model import NONE


@mypyc_attr(serializable=True)
class Dealer:
    """Fills the `picky` hands, which lack something, and hands back the other cards shuffled.

    A group of picky hands is a `BitSet`. By Hall's theorem a deal exists as long as each group
    could take at least as many of the cards left as it has room for; its `slack` is by how many.
    Each card goes only where no slack would drop below 0, so every legal deal can come up and no
    attempt fails.
    """

    def __init__(self, cards: list[int], faction: list[int], room: list[int], lacks: list[int]):
        self.picky = [seat for seat in range(len(room)) if room[seat] > 0 and lacks[seat] != 0]
        self.room = [room[seat] for seat in self.picky]
        everyone = (1 << len(self.picky)) - 1
        by_takers: list[list[int]] = [[] for _ in range(everyone + 1)]
        for card in cards:
            takers = 0
            for hand, seat in enumerate(self.picky):
                if not has(lacks[seat], faction[card]):
                    takers |= int(only(hand))
            by_takers[takers].append(card)
        self.spare = len(cards) - sum(self.room)
        self.slack = [self._slack(group, by_takers) for group in range(everyone + 1)]
        self.welcome = by_takers.pop()
        self.by_takers = by_takers

    def _slack(self, group: int, by_takers: list[list[int]]) -> int:
        offered = [len(cards) for takers, cards in enumerate(by_takers) if takers & group]
        wanted = [room for hand, room in enumerate(self.room) if has(group, hand)]
        return sum(offered) - sum(wanted)

    def is_possible(self) -> bool:
        return min(self.slack) >= 0

    def deal(self, hands: list[Hand], rng: Rng) -> list[int]:
        """Add to the picky ones among `hands`, which are by seat."""
        welcome = self.welcome.copy()
        rng.shuffle(welcome)
        if not self.picky:
            return welcome
        room, slack = self.room.copy(), self.slack.copy()
        rest = self.by_takers[0].copy()
        for takers in range(1, len(self.by_takers)):
            cards = self.by_takers[takers].copy()
            rng.shuffle(cards)
            for card in cards:
                hand = _choose_hand(takers, room, self.spare - len(rest), slack, rng)
                if hand == NONE:
                    rest.append(card)
                else:
                    hands[self.picky[hand]].add(card)
                    room[hand] -= 1
                for group in range(len(slack)):
                    if _is_denied(group, takers, hand):
                        slack[group] -= 1
        for hand, seat in enumerate(self.picky):
            for _ in range(room[hand]):
                hands[seat].add(welcome.pop())
        rest.extend(welcome)
        rng.shuffle(rest)
        return rest


def _is_denied(group: int, takers: int, hand: int) -> bool:
    """Whether the group could have used a card that goes to a hand outside it, or to none."""
    return group & takers != 0 and (hand == NONE or not has(group, hand))


def _choose_hand(takers: int, room: list[int], spare: int, slack: list[int], rng: Rng) -> int:
    """A safe place for the card, each as likely as it has room. `NONE` is outside these hands."""
    chosen, total = NONE, 0
    for hand in range(NONE, len(room)):
        space = spare if hand == NONE else room[hand] if has(takers, hand) else 0
        for group in range(len(slack)):
            if slack[group] == 0 and _is_denied(group, takers, hand):
                space = 0
        total += space
        if space > 0 and rng.below(total) < space:
            chosen = hand
    return chosen
