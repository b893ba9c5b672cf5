"""Fire: Fire Elementals, Demons and Tricksters."""

from conjury.games.claim.expansion import Expansion
from conjury.games.claim.expansions.fire.factions import FACTIONS

EXPANSION = Expansion(package=__name__, title="Fire", factions=FACTIONS)
