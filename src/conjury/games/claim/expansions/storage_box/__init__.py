"""Storage box: Awakeners and Satyrs."""

from conjury.games.claim.expansion import Expansion
from conjury.games.claim.expansions.storage_box.factions import FACTIONS

EXPANSION = Expansion(package=__name__, title="Storage box", factions=FACTIONS)
