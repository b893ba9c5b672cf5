"""The first box: Goblins and Knights, Undead, Dwarves and Doppelgangers."""

from conjury.games.claim.expansion import Expansion
from conjury.games.claim.expansions.base.factions import FACTIONS

EXPANSION = Expansion(package=__name__, title="Claim", factions=FACTIONS, is_always_listed=True)
