"""The Magician's cards and markers in one game, and how they are set up."""

from __future__ import annotations

from typing import Final

from mypy_extensions import mypyc_attr

from conjury.engine import Rng
from conjury.engine.arrange import Arrangement
from conjury.engine.checks import whole_number
from conjury.engine.errors import OptionError
from conjury.games.first_class.rules.cards import NO_CARD, NO_SYMBOL
from conjury.games.first_class.rules.lists import count
from conjury.games.first_class.rules.module import Module
from conjury.games.first_class.rules.moves import CardMoves, FirstClassMoves
from conjury.games.first_class.rules.state import NOBODY, ROUNDS, FirstClassState

HANDS: Final = ("left", "right")
USES: Final = ("keep", "share", "drop")
KEEP: Final = 0
SHARE: Final = 1
DROP: Final = 2
GOODIES_DRAWN: Final = 3
PENALTY: Final = 10
NO_HAND: Final = -1
EMPTY: Final[list[int]] = []
_NO_LISTS: Final[list[list[int]]] = []


@mypyc_attr(serializable=True)
class Props:
    """What never changes: the module's moves and its Goodies."""

    def __init__(self, moves: FirstClassMoves, players: int, goodies: list[int]) -> None:
        self.goodies = goodies
        self.give = moves.add("give", [str(seat) for seat in range(players)])
        self.hide = moves.add("hide", list(HANDS))
        self.pick = moves.add("pick", list(HANDS))
        self.uses: list[CardMoves] = [moves.add_cards(use, "goody") for use in USES]
        self.accept = moves.add_word("accept")
        self.refuse = moves.add_word("refuse")


class MagicianState(Module):
    """Its lists are replaced and never changed. The Baddy pile has its top card first.

    Hidden: the order of that pile but for the symbol on top, `next_goodies`, and `hand` from all
    but the hider.
    """

    def __init__(self, props: Props, pile: list[int]) -> None:
        self.props = props
        self.pile = pile
        self.put_under = 0  # cards at the bottom of the pile that everyone saw go there
        self.top_symbol = NO_SYMBOL  # stands in for the order of the pile in a seat's knowledge
        self.baddies = EMPTY  # on display, oldest first
        self.markers = _NO_LISTS  # the seats on each of them
        self.next_goodies = EMPTY  # fixed by `arrange`
        # The trick in progress.
        self.taker = NOBODY
        self.hider = NOBODY
        self.hand = NO_HAND  # where the Goody is hidden
        self.drawn = EMPTY  # the three Goodies
        self.uses = EMPTY  # for each of them, its use or -1
        self.current = NO_CARD  # the Goody or Baddy being settled
        self.baddy = NO_CARD  # drawn, and not yet on display

    def set_up(self, rng: Rng) -> None:
        self.pile = self.pile.copy()
        rng.shuffle(self.pile)

    def arrange_keys(self) -> list[str]:
        """The top Baddies, the next Goodies, the Baddies on display, and the seats on each."""
        return ["baddies", "goodies", "baddies_out", "markers"]

    def arrange(self, state: FirstClassState, given: Arrangement) -> None:
        ids, rest, players = state.rules.ids, self.pile.copy(), len(state.boards)
        self.baddies = given.cards("baddies_out", rest, ids) or []
        self.pile = (given.cards("baddies", rest, ids) or []) + rest
        self.next_goodies = given.cards("goodies", self.props.goodies.copy(), ids) or []
        self.markers = []
        for item in given.items("markers", len(self.baddies)) or []:
            if not isinstance(item, list) or not 0 < len(item) < players:
                raise OptionError("Each of arrange.markers must list some seats, but not all.")
            seats = {whole_number(seat, "A marker's seat", 0, players - 1) for seat in item}
            self.markers.append(sorted(seats))
        if len(self.markers) != len(self.baddies):
            raise OptionError("arrange.markers must list the seats on each of arrange.baddies_out.")

    def has_choice(self, state: FirstClassState) -> bool:
        """Without it, a Magician brings Goodies for certain."""
        return state.round < ROUNDS and len(self.pile) > 0

    def threat(self, state: FirstClassState, seat: int, symbol: int) -> int:
        """The place of the oldest Baddy with this symbol and without the seat's marker, or -1."""
        for place in range(len(self.baddies)):
            baddy = state.rules.cards[self.baddies[place]]
            if baddy.symbol == symbol and count(self.markers[place], seat) == 0:
                return place
        return -1

    def unmarked(self, seat: int) -> int:
        baddies = 0
        for seats in self.markers:
            baddies += 1 - count(seats, seat)
        return baddies

    def inventory(self) -> list[int]:
        return [*self.pile, *self.baddies, self.baddy, *self.props.goodies]


def magician_in(state: FirstClassState) -> MagicianState:
    for module in state.modules:
        if isinstance(module, MagicianState):
            return module
    raise AssertionError("Magicians come only with module G")
