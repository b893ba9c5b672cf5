"""Claim 2: Gnomes and Giants, Dragons, Trolls and Seers."""

from conjury.games.claim.expansion import Expansion
from conjury.games.claim.expansions.claim_2.advice import Claim2Advice
from conjury.games.claim.expansions.claim_2.factions import FACTIONS
from conjury.games.claim.expansions.claim_2.rules import Claim2Rules
from conjury.games.claim.expansions.claim_2.table import Claim2Table

EXPANSION = Expansion(
    package=__name__,
    title="Claim 2",
    factions=FACTIONS,
    is_always_listed=True,
    rules=Claim2Rules,
    table=Claim2Table,
    advice=Claim2Advice,
)
