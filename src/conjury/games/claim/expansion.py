"""What an expansion's folder hands to the game."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from conjury.cardfiles.design import Design
from conjury.engine import Json
from conjury.engine.options import Option
from conjury.games.claim.balance import ExpansionSurvey
from conjury.games.claim.bots.advice import Advice
from conjury.games.claim.cardfile import TileKind
from conjury.games.claim.rules.hooks import ExpansionRules
from conjury.games.claim.rules.power import Faction
from conjury.games.claim.table.hooks import ExpansionTable


@dataclass(frozen=True, kw_only=True)
class Expansion:
    """`package` is its folder, with `cards.csv` and, once the bots are fitted, `weights.txt`.

    A game's `card_rows`, which its records carry, list the cards of the boxes in play, and of each
    box that `is_always_listed`. `components` gives what a printed game needs of it, beyond its
    card file, for the options that were given.
    """

    package: str
    title: str
    factions: tuple[Faction, ...]
    rules: type[ExpansionRules] = ExpansionRules
    table: type[ExpansionTable] = ExpansionTable
    advice: type[Advice] | None = None
    survey: type[ExpansionSurvey] | None = None
    options: tuple[Option, ...] = ()
    tiles: tuple[TileKind, ...] = ()
    is_always_listed: bool = False
    components: Callable[[Json], Sequence[Design]] | None = None

    def is_in_play(self, mix: Sequence[str]) -> bool:
        return self.rules.in_every_game or any(faction.id in mix for faction in self.factions)


def all_factions(expansions: Sequence[Expansion]) -> list[Faction]:
    """In the order of a deck, which begins with its pair or its large faction."""
    factions = [faction for expansion in expansions for faction in expansion.factions]
    return sorted(factions, key=lambda faction: not (faction.partner or faction.is_large))
