"""The murderer and the evidence tokens in one game. A token is its number of fingerprints."""

from __future__ import annotations

from typing import Final

from mypy_extensions import mypyc_attr

from conjury.games.first_class.rules.cards import copies_of
from conjury.games.first_class.rules.lists import minus, plus
from conjury.games.first_class.rules.module import Module
from conjury.games.first_class.rules.moves import FirstClassMoves
from conjury.games.first_class.rules.state import NOBODY, FirstClassState

EVIDENCE: Final = "evidence"
TOKEN: Final = "token"
SIGNS: Final = ("take", "give", "destroy")
FACES: Final = 4  # a token shows 0 to 3 fingerprints
STARTING_TOKENS: Final = 3
MURDERERS_TOKENS: Final = 2
MURDERERS_REWARD: Final = 20
UNSEEN: Final = -1
# Where a token comes from or goes to, if not a seat. Neither may equal a spectator's seat.
PILE: Final = -2
DESTROYED: Final = -3


@mypyc_attr(serializable=True)
class TokenTransfer:
    """A token's change of place. Only those who gave it and got it saw its `prints`."""

    def __init__(self, source: int, target: int, prints: int) -> None:
        self.source = source
        self.target = target
        self.prints = prints

    def prints_for(self, seat: int) -> int:
        return self.prints if seat == self.source or seat == self.target else UNSEEN


@mypyc_attr(serializable=True)
class MurderProps:
    """What never changes: the module's moves and its tokens."""

    def __init__(self, moves: FirstClassMoves, players: int) -> None:
        faces = [str(prints) for prints in range(FACES)]
        self.players = players
        self.plant = moves.add("plant", [f"{to} {n}" for to in range(players) for n in faces])
        self.destroy = moves.add("destroy", faces)
        cards = copies_of(moves.cards, TOKEN)
        self.tokens = sorted([moves.cards[card].value for card in cards])
        self.card_of = {moves.cards[card].value: card for card in cards}
        count = max(1, len(self.tokens))
        self.mean = sum(self.tokens) / count
        self.variance = sum([(prints - self.mean) ** 2 for prints in self.tokens]) / count

    def is_plant(self, move: int) -> bool:
        return self.plant <= move < self.destroy

    def is_destroy(self, move: int) -> bool:
        return self.destroy <= move < self.destroy + FACES


class MurderState(Module):
    """Its lists are replaced and never changed. The pile has its top token first.

    Hidden: the order of the pile and, until the murderer is `unmasked`, who that is and the
    fingerprints in `hands` and `history`. A set without tokens has no murderer.
    """

    def __init__(self, props: MurderProps, pile: list[int], hands: list[list[int]]) -> None:
        self.props = props
        self.pile = pile
        self.hands = hands  # each sorted
        self.history: list[TokenTransfer] = []
        self.carried_out = [0] * (len(SIGNS) * props.players)  # by seat, then by sign
        self.murderer = NOBODY
        self.innocent = NOBODY  # stands in for the murderer in the knowledge of this seat
        self.unmasked = False
        self.closed = False  # the arrest is settled
        self.arrested = NOBODY

    def transfer(self, source: int, target: int, prints: int) -> None:
        self.hands = self.hands.copy()
        if source == PILE:
            self.pile = self.pile[1:]
        else:
            self.hands[source] = minus(self.hands[source], prints)
        if target != DESTROYED:
            self.hands[target] = sorted(plus(self.hands[target], prints))
        self.history = [*self.history, TokenTransfer(source, target, prints)]

    def draw(self, seat: int, tokens: int) -> list[int]:
        """As many as the pile has left."""
        drawn = self.pile[:tokens]
        for prints in drawn:
            self.transfer(PILE, seat, prints)
        return drawn

    def seen(self, transfer: TokenTransfer, seat: int) -> int:
        """The fingerprints on a token that was moved, if the seat knows them."""
        return transfer.prints if self.unmasked else transfer.prints_for(seat)

    def knows_of(self, owner: int, seat: int) -> bool:
        """Whether the seat sees the owner's tokens and role."""
        return owner == seat or self.unmasked

    def inventory(self) -> list[int]:
        tokens = self.pile + [each.prints for each in self.history if each.target == DESTROYED]
        for hand in self.hands:
            tokens += hand
        return [self.props.card_of[prints] for prints in tokens]


def murder_in(state: FirstClassState) -> MurderState:
    for module in state.modules:
        if isinstance(module, MurderState):
            return module
    raise AssertionError("a card that needs module C brings it into play")
