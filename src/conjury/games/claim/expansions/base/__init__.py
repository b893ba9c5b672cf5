"""The first box: Goblins and Knights, Undead, Dwarves and Doppelgangers."""

from conjury.games.claim.expansion import Expansion
from conjury.games.claim.expansions.base.factions import BaseRules
from conjury.games.claim.expansions.base.table import BaseTable

EXPANSION = Expansion(package=__name__, rules=BaseRules, table=BaseTable)
