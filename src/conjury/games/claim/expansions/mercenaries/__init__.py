"""Mercenaries: Cyclopes."""

from conjury.games.claim.expansion import Expansion
from conjury.games.claim.expansions.mercenaries.factions import FACTIONS

EXPANSION = Expansion(package=__name__, title="Mercenaries", factions=FACTIONS)
