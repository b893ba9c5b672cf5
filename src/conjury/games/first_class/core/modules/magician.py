"""Module G: the Magician, who brings three Goodies or one Baddy."""

from __future__ import annotations

from typing import ClassVar, Final

from mypy_extensions import mypyc_attr

from conjury.engine import Decision, Json, Rng, Step
from conjury.engine.arrange import Arrangement
from conjury.engine.errors import OptionError, whole_number
from conjury.games.first_class.core.actions import UPGRADE_ANY, begin
from conjury.games.first_class.core.cards import NO_CARD, NO_SYMBOL, SYMBOLS
from conjury.games.first_class.core.lists import count, include, plus
from conjury.games.first_class.core.module import Module
from conjury.games.first_class.core.moves import CardMoves, Moves
from conjury.games.first_class.core.state import NOBODY, ROUNDS, FirstClassState

HANDS: Final = ("left", "right")
USES: Final = ("keep", "share", "drop")
KEEP: Final = 0
SHARE: Final = 1
DROP: Final = 2
GOODIES_DRAWN: Final = 3
PENALTY: Final = 10
_NO_HAND: Final = -1
_UNKNOWN_HAND: Final = -2
_EMPTY: Final[list[int]] = []
_NO_LISTS: Final[list[list[int]]] = []


@mypyc_attr(serializable=True)
class Props:
    """What never changes: the module's moves and its Goodies."""

    def __init__(self, moves: Moves, players: int, goodies: list[int]) -> None:
        self.goodies = goodies
        self.give = moves.add("give", [str(seat) for seat in range(players)])
        self.hide = moves.add("hide", list(HANDS))
        self.pick = moves.add("pick", list(HANDS))
        self.uses: list[CardMoves] = [moves.add_cards(use, "goody") for use in USES]
        self.accept = moves.add_word("accept")
        self.refuse = moves.add_word("refuse")


class Magician(Module):
    """Its lists are replaced and never changed. The Baddy pile has its top card first."""

    def __init__(self, props: Props, pile: list[int]) -> None:
        self.props = props
        self.pile = pile
        self.put_under = 0  # cards at the bottom of the pile that everyone saw go there
        self.top_symbol = NO_SYMBOL  # stands in for the order of the pile in a seat's knowledge
        self.baddies = _EMPTY  # on display, oldest first
        self.markers = _NO_LISTS  # the seats on each of them
        self.next_goodies = _EMPTY  # fixed by `arrange`
        # The trick in progress.
        self.taker = NOBODY
        self.hider = NOBODY
        self.hand = _NO_HAND  # where the Goody is hidden
        self.drawn = _EMPTY  # the three Goodies
        self.uses = _EMPTY  # for each of them, its use or -1
        self.current = NO_CARD  # the Goody or Baddy being settled
        self.baddy = NO_CARD  # drawn, and not yet on display

    def clone(self) -> Magician:
        twin = Magician(self.props, self.pile)
        twin.put_under = self.put_under
        twin.top_symbol = self.top_symbol
        twin.baddies = self.baddies
        twin.markers = self.markers
        twin.next_goodies = self.next_goodies
        twin.taker = self.taker
        twin.hider = self.hider
        twin.hand = self.hand
        twin.drawn = self.drawn
        twin.uses = self.uses
        twin.current = self.current
        twin.baddy = self.baddy
        return twin

    def set_up(self, rng: Rng) -> None:
        self.pile = self.pile.copy()
        rng.shuffle(self.pile)

    def arrange_keys(self) -> list[str]:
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

    def carry_out(self, state: FirstClassState, seat: int, card: int) -> bool:
        if state.rules.cards[card].kind != "magician":
            return False
        self.taker = seat
        state.push(Curtain())
        state.push(Give(seat) if self.has_choice(state) else DrawGoodies())
        return True

    def threat(self, state: FirstClassState, seat: int, symbol: int) -> int:
        """The place of the oldest Baddy with this symbol and without the seat's marker, or -1."""
        for place in range(len(self.baddies)):
            baddy = state.rules.cards[self.baddies[place]]
            if baddy.symbol == symbol and count(self.markers[place], seat) == 0:
                return place
        return -1

    def reduces(self, state: FirstClassState, seat: int, card: int) -> bool:
        return self.threat(state, seat, state.rules.cards[card].symbol) >= 0

    def on_reduced(self, state: FirstClassState, seat: int, card: int) -> None:
        state.push(Mark(seat, self.threat(state, seat, state.rules.cards[card].symbol)))

    def unmarked(self, seat: int) -> int:
        baddies = 0
        for seats in self.markers:
            baddies += 1 - count(seats, seat)
        return baddies

    def final_points(self, seat: int) -> dict[str, int]:
        return {"baddies": -PENALTY * self.unmarked(seat)}

    def show(self, state: FirstClassState, seat: int, view: Json) -> None:
        cards = state.rules.cards
        view["baddies"] = [
            {"card": cards[card].id, "markers": self.markers[place].copy()}
            for place, card in enumerate(self.baddies)
        ]
        view["baddy_pile"] = {
            "size": len(self.pile),
            "symbol": SYMBOLS[cards[self.pile[0]].symbol] if self.pile else None,
            "under": state.names(self.pile[len(self.pile) - self.put_under :]),
        }
        view["trick"] = None if self.taker == NOBODY else self._trick(state, seat)

    def _trick(self, state: FirstClassState, seat: int) -> Json:
        uses = [USES[use] if use >= 0 else None for use in self.uses]
        return {
            "taker": self.taker,
            "hider": None if self.hider == NOBODY else self.hider,
            "hidden": self.hand != _NO_HAND,
            "hand": HANDS[self.hand] if self.hand >= 0 and seat == self.hider else None,
            "goodies": [{"card": state.name(c), "use": uses[n]} for n, c in enumerate(self.drawn)],
            "current": state.name(self.current),
            "baddy": state.name(self.baddy),
        }

    def inventory(self) -> list[int]:
        return [*self.pile, *self.baddies, self.baddy, *self.props.goodies]

    def forget(self, state: FirstClassState, seat: int) -> None:
        unknown = len(self.pile) - self.put_under
        if unknown > 0:
            self.top_symbol = state.rules.cards[self.pile[0]].symbol
            self.pile = sorted(self.pile[:unknown]) + self.pile[unknown:]
        if self.hand != _NO_HAND and seat != self.hider:
            self.hand = _UNKNOWN_HAND
        self.next_goodies = _EMPTY

    def imagine(self, state: FirstClassState, rng: Rng) -> None:
        unknown = len(self.pile) - self.put_under
        if unknown > 0:
            rest, cards = self.pile[:unknown], state.rules.cards
            top = rng.pick([card for card in rest if cards[card].symbol == self.top_symbol])
            rest.remove(top)
            rng.shuffle(rest)
            self.pile = [top, *rest, *self.pile[unknown:]]
            self.top_symbol = NO_SYMBOL
        if self.hand == _UNKNOWN_HAND:
            self.hand = rng.below(2)


def magician_in(state: FirstClassState) -> Magician:
    for module in state.modules:
        if isinstance(module, Magician):
            return module
    raise AssertionError("Magicians come only with module G")


class Give(Decision[FirstClassState]):
    """The taker hands the two Choice cards to another player."""

    kind: ClassVar[str] = "give"

    def moves(self, state: FirstClassState) -> list[int]:
        first = magician_in(state).props.give
        return [first + seat for seat in range(len(state.boards)) if seat != self.seat]

    def apply(self, state: FirstClassState, move: int) -> None:
        module = magician_in(state)
        module.hider = move - module.props.give
        state.push(Hide(module.hider))
        if state.heard():
            state.tell("give", {"seat": self.seat, "to": module.hider})

    def refusal(self, state: FirstClassState, move: int) -> str:
        return "You took a Magician, so you must give the Choice cards to another player."


class Hide(Decision[FirstClassState]):
    kind: ClassVar[str] = "hide"

    def moves(self, state: FirstClassState) -> list[int]:
        first = magician_in(state).props.hide
        return [first, first + 1]

    def apply(self, state: FirstClassState, move: int) -> None:
        module = magician_in(state)
        module.hand = move - module.props.hide
        state.push(Pick(module.taker))
        if state.heard():
            state.tell("hide", {"seat": self.seat}, {"hand": HANDS[module.hand]}, (self.seat,))

    def refusal(self, state: FirstClassState, move: int) -> str:
        return "You hold the Choice cards, so you must hide the Goody in your left or right hand."


class Pick(Decision[FirstClassState]):
    kind: ClassVar[str] = "pick"

    def moves(self, state: FirstClassState) -> list[int]:
        first = magician_in(state).props.pick
        return [first, first + 1]

    def apply(self, state: FirstClassState, move: int) -> None:
        module = magician_in(state)
        hand = move - module.props.pick
        lucky = hand == module.hand
        module.hand = _NO_HAND
        state.push(DrawGoodies() if lucky else DrawBaddy())
        if state.heard():
            told = {"seat": self.seat, "hand": HANDS[hand], "found": "goody" if lucky else "baddy"}
            state.tell("pick", told, reveals=True)

    def refusal(self, state: FirstClassState, move: int) -> str:
        return "The Choice cards are hidden, so you must pick the left or the right hand."


class DrawGoodies(Step[FirstClassState]):
    """Three out of all the Goodies, since each goes back as soon as it is used."""

    def run(self, state: FirstClassState) -> None:
        module = magician_in(state)
        drawn, rest = module.next_goodies[:GOODIES_DRAWN], module.props.goodies.copy()
        module.next_goodies = module.next_goodies[GOODIES_DRAWN:]
        for card in drawn:
            rest.remove(card)
        while len(drawn) < GOODIES_DRAWN:
            drawn.append(rest.pop(state.rng.below(len(rest))))
        module.drawn = drawn
        module.uses = [-1] * GOODIES_DRAWN
        for _ in range(GOODIES_DRAWN):
            state.push(Assign(module.taker))
        if state.heard():
            told = {"seat": module.taker, "cards": state.names(drawn)}
            state.tell("goodies", told, reveals=True, chance=True)


class Assign(Decision[FirstClassState]):
    """Keep one Goody, share one and drop one, in any order."""

    kind: ClassVar[str] = "goodies"

    def run(self, state: FirstClassState) -> None:
        magician_in(state).current = NO_CARD
        state.decision = self

    def moves(self, state: FirstClassState) -> list[int]:
        module = magician_in(state)
        moves: list[int] = []
        for use in range(len(USES)):
            if count(module.uses, use) == 0:
                for place in range(GOODIES_DRAWN):
                    if module.uses[place] < 0:
                        include(moves, module.props.uses[use].move(module.drawn[place]))
        return moves

    def apply(self, state: FirstClassState, move: int) -> None:
        module = magician_in(state)
        use = use_of(module, move)
        card = module.props.uses[use].card(move)
        place = 0
        while module.drawn[place] != card or module.uses[place] >= 0:
            place += 1
        module.uses = module.uses.copy()
        module.uses[place] = use
        receivers = 0 if use == DROP else 1 if use == KEEP else len(state.boards)
        module.current = card if receivers > 0 else NO_CARD
        for places in range(receivers - 1, -1, -1):
            state.push(Receive(state.after(self.seat, places)))
        if state.heard():
            state.tell(USES[use], {"seat": self.seat, "card": state.name(card)})

    def refusal(self, state: FirstClassState, move: int) -> str:
        module = magician_in(state)
        use = use_of(module, move)
        if use < 0:
            return "First settle the three Goodies: keep one, share one and drop one."
        if use in module.uses:
            return f"Each Goody is used differently, so you cannot {USES[use]} a second one."
        return "That Goody is not among the drawn ones that are still to be settled."


def use_of(module: Magician, move: int) -> int:
    """Whether the move keeps, shares or drops a Goody, or else -1."""
    for use in range(len(USES)):
        if module.props.uses[use].has(move):
            return use
    return -1


class Receive(Decision[FirstClassState]):
    """Accept the Goody, or refuse it for an upgrade."""

    kind: ClassVar[str] = "goody"

    def moves(self, state: FirstClassState) -> list[int]:
        props = magician_in(state).props
        return [props.accept, props.refuse]

    def apply(self, state: FirstClassState, move: int) -> None:
        module = magician_in(state)
        accepted, card = move == module.props.accept, module.current
        if state.heard():
            told = {"seat": self.seat, "card": state.name(card)}
            state.tell("accept" if accepted else "decline", told)
        if accepted:
            begin(state, self.seat, state.rules.cards[card].effects, "goody", card)
        else:
            begin(state, self.seat, UPGRADE_ANY, "refusal", card)

    def refusal(self, state: FirstClassState, move: int) -> str:
        return "You are offered a Goody: first accept it, or refuse it for an upgrade."


class DrawBaddy(Step[FirstClassState]):
    """The top Baddy's action is carried out, and cannot be traded for an upgrade."""

    def run(self, state: FirstClassState) -> None:
        module = magician_in(state)
        was_hidden = len(module.pile) > module.put_under
        card = module.baddy = module.current = module.pile[0]
        module.pile = module.pile[1:]
        module.put_under = min(module.put_under, len(module.pile))
        if state.heard():
            told = {"seat": module.taker, "card": state.name(card)}
            state.tell("baddy", told, reveals=was_hidden)
        begin(state, module.taker, state.rules.cards[card].effects, "baddy", card)


class Curtain(Step[FirstClassState]):
    """The trick is over. A Baddy now goes on display, with its taker's marker."""

    def run(self, state: FirstClassState) -> None:
        module = magician_in(state)
        taker, baddy = module.taker, module.baddy
        module.taker = module.hider = NOBODY
        module.drawn = module.uses = _EMPTY
        module.current = module.baddy = NO_CARD
        if baddy != NO_CARD:
            module.baddies = plus(module.baddies, baddy)
            module.markers = [*module.markers, [taker]]
            if state.heard():
                state.tell("haunt", {"seat": taker, "card": state.name(baddy)})


class Mark(Step[FirstClassState]):
    """A reduced card earns a marker. A Baddy that has everyone's goes under the pile."""

    def __init__(self, seat: int, place: int) -> None:
        self.seat = seat
        self.place = place

    def run(self, state: FirstClassState) -> None:
        module, place = magician_in(state), self.place
        card = module.baddies[place]
        module.markers = module.markers.copy()
        module.markers[place] = plus(module.markers[place], self.seat)
        if state.heard():
            state.tell("mark", {"seat": self.seat, "card": state.name(card)})
        if len(module.markers[place]) == len(state.boards):
            module.markers.pop(place)
            module.baddies = module.baddies[:place] + module.baddies[place + 1 :]
            module.pile = plus(module.pile, card)
            module.put_under += 1
            if state.heard():
                state.tell("banish", {"card": state.name(card)})
