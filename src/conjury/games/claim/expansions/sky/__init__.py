"""Sky: Angels, Eagles, Pterosaurs, Lightning Elementals and Vulturekin."""

from conjury.games.claim.expansion import Expansion
from conjury.games.claim.expansions.sky.advice import SkyAdvice
from conjury.games.claim.expansions.sky.factions import FACTIONS
from conjury.games.claim.expansions.sky.table import SkyTable

EXPANSION = Expansion(
    package=__name__, title="Sky", factions=FACTIONS, table=SkyTable, advice=SkyAdvice
)
