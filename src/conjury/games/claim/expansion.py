"""What an expansion's folder hands to the game."""

from collections.abc import Sequence
from dataclasses import dataclass

from conjury.engine.options import Option
from conjury.games.claim.balance import ExpansionSurvey
from conjury.games.claim.bots.advice import Advice
from conjury.games.claim.cardfile import TileKind
from conjury.games.claim.rules.hooks import ExpansionRules, Faction
from conjury.games.claim.table.hooks import ExpansionTable


@dataclass(frozen=True, kw_only=True)
class Expansion:
    """`package` is its folder, with `cards.csv` and, once the bots are fitted, `weights.txt`."""

    package: str
    rules: type[ExpansionRules]
    table: type[ExpansionTable] = ExpansionTable
    advice: type[Advice] | None = None
    survey: type[ExpansionSurvey] | None = None
    options: tuple[Option, ...] = ()
    tiles: tuple[TileKind, ...] = ()

    def is_in_play(self, mix: Sequence[str]) -> bool:
        return self.rules.in_every_game or any(kind.id in mix for kind in self.rules.factions)


def all_factions(expansions: Sequence[Expansion]) -> list[type[Faction]]:
    """In the order of a deck, which begins with its pair."""
    kinds = [kind for expansion in expansions for kind in expansion.rules.factions]
    return sorted(kinds, key=lambda kind: not kind.partner)
