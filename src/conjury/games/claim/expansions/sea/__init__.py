"""Sea: Pirates, Navy, Sea Monsters, Octopuses and Fish People."""

from conjury.games.claim.expansion import Expansion
from conjury.games.claim.expansions.sea.advice import SeaAdvice
from conjury.games.claim.expansions.sea.factions import FACTIONS
from conjury.games.claim.expansions.sea.table import SeaTable

EXPANSION = Expansion(
    package=__name__, title="Sea", factions=FACTIONS, table=SeaTable, advice=SeaAdvice
)
