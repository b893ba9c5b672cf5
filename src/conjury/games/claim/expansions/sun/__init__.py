"""Sun: Sun Monks, Star Monks and Sandworms."""

from conjury.games.claim.expansion import Expansion
from conjury.games.claim.expansions.sun.factions import FACTIONS

EXPANSION = Expansion(package=__name__, title="Sun", factions=FACTIONS)
