"""Wands with a deck small enough to solve, in which each draw is a chance event of its own."""

import re
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from conjury.engine import Event, Listener, State
from conjury.engine.arrange import Arrangement
from conjury.engine.chance import ChooseOutcome, ExplicitChance, TinyForm
from conjury.engine.core.rng import seeded
from conjury.engine.errors import OptionError
from conjury.engine.wording import quoted
from conjury.games.wands.rules.game import Wands
from conjury.games.wands.rules.state import WandsState

_PICKS_BLINDLY = re.compile(r"\b(random|steal)\b")

Play = Callable[[WandsState, Listener], None]


class WandsChance(ExplicitChance):
    """An outcome is a card that is dealt or drawn or, numbered after the cards, who begins."""

    def __init__(self, game: Wands) -> None:
        for row in game.card_rows:
            if _PICKS_BLINDLY.search(row["effects"]):
                raise OptionError(
                    f"{quoted(row['name'])} takes cards from a hand at random, and tiny Wands has "
                    "chance nodes only for the deck. Leave that card out."
                )
        self._game = game
        self.outcomes = [f"draw {card}" for card in game.ids]
        self.outcomes += [f"seat {seat} begins" for seat in range(game.players)]

    def start(self, choose: ChooseOutcome) -> tuple[State, list[Event]]:
        game, deck = self._game, self._game.full_deck.copy()
        first = choose(_odds(list(range(len(game.ids), len(self.outcomes))))) - len(game.ids)
        hands: list[list[str]] = [[] for _ in range(game.players)]
        for hand in hands:
            while len(hand) < game.hand_size:
                card = choose(_odds(deck))
                deck.remove(card)
                hand.append(game.ids[card])
        state = game.deal(seeded(0), Arrangement({"hands": hands, "first": first}))
        assert isinstance(state, WandsState)
        return _with_chosen_draws(state, _begin, choose)

    def after(
        self, state: WandsState, move: int, choose: ChooseOutcome
    ) -> tuple[State, list[Event]]:
        return _with_chosen_draws(state, lambda twin, listener: twin.apply(move, listener), choose)


def _odds(items: list[int]) -> dict[int, float]:
    return {item: copies / len(items) for item, copies in sorted(Counter(items).items())}


def _begin(state: WandsState, listener: Listener) -> None:
    state.listener = listener
    state.proceed()
    state.listener = None


def _with_chosen_draws(
    state: WandsState, play: Play, choose: ChooseOutcome
) -> tuple[State, list[Event]]:
    """Only playing shows how many cards get drawn, so play is repeated until all were chosen."""
    draws: list[int] = []
    while True:
        stacked = _StackedDeck(state.clone(), draws)
        play(stacked.state, stacked.hear)
        pile = stacked.pile_of_unchosen_draw()
        if not pile:
            return stacked.state, stacked.events
        draws.append(choose(_odds(pile)))


class _StackedDeck:
    """Puts `draws` on top of the state's deck, and those that do not fit on each rebuilt one."""

    def __init__(self, state: WandsState, draws: list[int]) -> None:
        self.state = state
        self.events: list[Event] = []
        self._draws = draws
        self._unchosen: list[list[int]] = []  # of each deck so far
        self._stack()

    def hear(self, event: Event, _: object) -> None:
        self.events.append(event)
        if event.kind == "reshuffle":
            self._stack()
        elif event.chance and event.kind != "deal":
            raise OptionError(f'Tiny Wands has no chance node for the event "{event.kind}".')

    def pile_of_unchosen_draw(self) -> list[int]:
        """The cards that the first draw beyond `draws` could have been. Empty if none was made."""
        *used_up, last = self._unchosen
        for pile in used_up:
            if pile:
                return pile
        return last if len(self.state.deck) < len(last) else []

    def _stack(self) -> None:
        size = len(self.state.deck)
        top, self._draws = self._draws[:size], self._draws[size:]
        rest = sorted((Counter(self.state.deck) - Counter(top)).elements())
        self.state.deck = rest + top[::-1]
        self._unchosen.append(rest)


TINY = TinyForm(
    {"cards": Path(__file__).with_name("tiny.csv"), "life": 3, "hand": 1, "max_turns": 4},
    WandsChance,
)
