"""Anniversary: Automatons, Bards, Griffons and Vikings."""

from conjury.games.claim.expansion import Expansion
from conjury.games.claim.expansions.anniversary.factions import FACTIONS

EXPANSION = Expansion(package=__name__, title="Anniversary", factions=FACTIONS)
