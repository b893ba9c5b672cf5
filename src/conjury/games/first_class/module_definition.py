"""What a module hands the game. Its folder makes one `ModuleDefinition`, for the registry."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from conjury.cardfiles.notation import Phrase
from conjury.games.first_class.balance import ModuleSurvey
from conjury.games.first_class.bots.appraisal import ModuleValues
from conjury.games.first_class.notation import MAX_AMOUNT
from conjury.games.first_class.rules.cards import Condition, Effects, FirstClassCard, Tally
from conjury.games.first_class.rules.module import Module
from conjury.games.first_class.rules.moves import FirstClassMoves
from conjury.games.first_class.rules.observation import AddFields
from conjury.games.first_class.table.hooks import ModuleTable


@dataclass(frozen=True)
class KindColumns:
    """A kind of card, and the columns that it fills in.

    `effects` is `needed`, `optional`, `cities`, `sides` or `none`. `only_in` ties the kind to one
    module. `signs` are the kind's own words for the symbol column, and `conditions` are for it
    alone. `effects_fault` says what is wrong with effects that do not suit the kind.
    """

    in_deck: bool = True
    effects: str = "needed"
    has_value: bool = False
    has_symbol: bool = False
    has_condition: bool = False
    only_in: str = ""
    most_value: int = MAX_AMOUNT
    signs: Sequence[str] = ()
    sides: Sequence[str] = ()
    conditions: Sequence[Phrase[Condition]] = ()
    effects_fault: Callable[[Effects], str] | None = None


@dataclass(frozen=True, kw_only=True)
class ModuleDefinition:
    letter: str
    name: str
    help: str
    emblem: str  # a symbol of its art.svg
    package: str  # where its cards.csv lies, which is of the box edition
    has_homemade_cards: bool = False  # in a homemade.csv

    # What it adds to card files.
    kinds: Mapping[str, KindColumns] = field(default_factory=dict)
    effects: Sequence[Phrase[Effects]] = ()
    conditions: Sequence[Phrase[Condition]] = ()
    tallies: Sequence[Phrase[Tally]] = ()  # what may follow `per`
    least: Mapping[str, int] = field(default_factory=dict)  # the cards that it needs, by kind
    least_per_player: Mapping[str, int] = field(default_factory=dict)

    # It is given the move space, to add to, and the number of players.
    rules: Callable[[FirstClassMoves, int], Module]
    # Lists of `arrange` that are accepted without the module, if they are empty.
    arrange_lists: Sequence[str] = ()
    values: ModuleValues = field(default_factory=ModuleValues)
    table: ModuleTable = field(default_factory=ModuleTable)
    survey: type[ModuleSurvey] = ModuleSurvey
    fields: AddFields | None = None
    # Whether games without it have its fields too, as zeros. Setting it changes their observations.
    always_observed: bool = False

    def is_needed_by(self, card: FirstClassCard) -> bool:
        """A card may borrow any word of a module that was not chosen."""
        texts = [effects.notation for effects in card.all_effects()]
        effects = re.sub(r" per [^;]+|;", " ", ";".join(texts)).split()
        counted = re.findall(r" per ([^;]+)", ";".join(texts))
        condition = card.condition.notation().split() if card.condition else [""]
        return (
            card.kind in self.kinds
            or any(phrase.notation.split()[0] in effects for phrase in self.effects)
            or any(phrase.build().word in counted for phrase in self.tallies)
            or any(phrase.notation.split()[0] == condition[0] for phrase in self.conditions)
        )
