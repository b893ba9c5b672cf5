"""Frost: Ice Kings, Ice Queens, Yetis and Frostbeasts."""

from conjury.games.claim.expansion import Expansion
from conjury.games.claim.expansions.frost.factions import FACTIONS

EXPANSION = Expansion(package=__name__, title="Frost", factions=FACTIONS)
