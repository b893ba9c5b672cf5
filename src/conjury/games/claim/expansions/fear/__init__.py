"""Fear: Vampires, Zombies and Werewolves."""

from conjury.games.claim.expansion import Expansion
from conjury.games.claim.expansions.fear.advice import FearAdvice
from conjury.games.claim.expansions.fear.factions import FACTIONS
from conjury.games.claim.expansions.fear.table import FearTable

EXPANSION = Expansion(
    package=__name__, title="Fear", factions=FACTIONS, table=FearTable, advice=FearAdvice
)
