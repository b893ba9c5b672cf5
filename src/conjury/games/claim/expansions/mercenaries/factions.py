"""The factions of the Mercenaries box."""

from conjury.games.claim.powers.votes import FewestWins
from conjury.games.claim.rules.power import Faction

FACTIONS = (
    Faction(
        "cyclops",
        "Cyclops",
        "Cyclopes",
        "They vote for the side with fewest Cyclopes, if it has any. The lowest card breaks a tie.",
        FewestWins(),
        colour="rust",
    ),
)
