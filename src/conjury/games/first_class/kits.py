"""The modules in the box. A new one needs its piece in `core/modules` and an entry in `KITS`."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from conjury.games.first_class.core.board import TRAINS
from conjury.games.first_class.core.cards import Card
from conjury.games.first_class.core.module import Module
from conjury.games.first_class.core.modules.celebrities import Celebrities, Celebrity, Postcard
from conjury.games.first_class.core.modules.contracts import CONTRACT, Contracts, Terms
from conjury.games.first_class.core.modules.magician import GOODIES_DRAWN, Magician, Props
from conjury.games.first_class.core.moves import Moves
from conjury.games.first_class.core.parts import Part
from conjury.games.first_class.notation import read_condition


@dataclass(frozen=True)
class Kind:
    """A kind of card, and the columns that it fills in.

    `effects` is `needed`, `optional`, `cities` or `none`. `only_in` ties the kind to one module.
    """

    in_deck: bool = True
    effects: str = "needed"
    has_value: bool = False
    has_symbol: bool = False
    has_condition: bool = False
    only_in: str = ""


@dataclass(frozen=True, kw_only=True)
class Kit:
    """What a module adds: kinds of card, words for effects, and its piece of the rules.

    `build` gets the move space, to add to, and the number of players. `least` says how many cards
    of a kind the module cannot do without.
    """

    letter: str
    name: str
    help: str
    emblem: str  # a symbol of the table's art
    kinds: Mapping[str, Kind]
    words: Mapping[str, Part] = field(default_factory=dict)
    least: Mapping[str, int] = field(default_factory=dict)
    build: Callable[[Moves, int], Module]

    def is_needed_by(self, card: Card) -> bool:
        """An edited card may borrow a kind or an effect from a module that was not chosen."""
        texts = [card.effects.notation, *(c.bonus.notation for c in card.cities if c.bonus)]
        used = re.sub(r" per \w+|;", " ", " ".join(texts)).split()
        return card.kind in self.kinds or any(word in self.words for word in used)


def _copies(cards: list[Card], kind: str) -> list[int]:
    return [n for n, card in enumerate(cards) if card.kind == kind for _ in range(card.copies)]


def _contracts(moves: Moves, players: int) -> Module:
    fulfil = moves.add_cards("fulfil", CONTRACT)
    conditions = {card: read_condition(moves.cards[card].condition)[1] for card in fulfil.cards}
    return Contracts(Terms(fulfil, conditions), [[] for _ in range(players)])


def _celebrities(moves: Moves, players: int) -> Module:
    boarding, posting = moves.add("celebrity", list(TRAINS)), moves.add_cities("postcard")
    return Celebrities(boarding, posting, [0] * (2 * players), [[] for _ in range(players)])


def _magician(moves: Moves, players: int) -> Module:
    props = Props(moves, players, _copies(moves.cards, "goody"))
    return Magician(props, _copies(moves.cards, "baddy"))


KITS = (
    Kit(
        letter="A",
        name="Contracts",
        help="Take on goals for your trains, and cash them in once they are met.",
        emblem="contract",
        kinds={CONTRACT: Kind(has_condition=True)},
        build=_contracts,
    ),
    Kit(
        letter="B",
        name="Celebrities and postcards",
        help="A celebrity doubles a car, and a postcard doubles a bonus city.",
        emblem="celebrity",
        kinds={"celebrity": Kind(), "postcard": Kind()},
        words={"celebrity": Celebrity(), "postcard": Postcard()},
        build=_celebrities,
    ),
    Kit(
        letter="G",
        name="The Magician",
        help="Pick a hand: three Goodies to share out, or a Baddy to hinder the others.",
        emblem="goody",
        kinds={
            "magician": Kind(effects="none", only_in="G"),
            "goody": Kind(in_deck=False, only_in="G"),
            "baddy": Kind(in_deck=False, effects="optional", has_symbol=True, only_in="G"),
        },
        least={"goody": GOODIES_DRAWN},
        build=_magician,
    ),
)
WORDS = {word: part for kit in KITS for word, part in kit.words.items()}
