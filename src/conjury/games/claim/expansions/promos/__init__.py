"""Promos: Ghosts, Dark Elves, Mermaids, Minotaurs, Tinkerers and Valkyries."""

from conjury.games.claim.expansion import Expansion
from conjury.games.claim.expansions.promos.advice import PromosAdvice
from conjury.games.claim.expansions.promos.factions import FACTIONS
from conjury.games.claim.expansions.promos.table import PromosTable

EXPANSION = Expansion(
    package=__name__, title="Promos", factions=FACTIONS, table=PromosTable, advice=PromosAdvice
)
