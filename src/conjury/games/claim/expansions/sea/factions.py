"""The factions of the Sea box."""

from conjury.games.claim.expansions.sea.powers import PassesCardsAsPrize
from conjury.games.claim.powers.order import LosesToHighStrays
from conjury.games.claim.powers.ranks import LosersTakeTokens
from conjury.games.claim.powers.votes import DefectsTo
from conjury.games.claim.rules.power import Faction

FACTIONS = (
    Faction(
        "pirate",
        "Pirate",
        "Pirates",
        "If you score the Navy card of its rank too, it counts as Navy in the vote.",
        DefectsTo("navy"),
        partner="navy",
        colour="black",
    ),
    Faction(
        "navy",
        "Navy",
        "Navy",
        "If you score the Pirate of its rank too, that counts as Navy in the vote.",
        partner="pirate",
        colour="blue",
    ),
    Faction(
        "sea-monster",
        "Sea Monster",
        "Sea Monsters",
        "Phase 1: when it comes up as a prize, everyone passes a card to the next player.",
        PassesCardsAsPrize(),
        colour="jade",
    ),
    Faction(
        "octopus",
        "Octopus",
        "Octopuses",
        "An Octopus lead is beaten by any 8 or higher that does not follow.",
        LosesToHighStrays(8),
        colour="rose",
    ),
    Faction(
        "fish",
        "Fish Person",
        "Fish People",
        "When it loses, you take a trident. Your Fish People get +1 for each trident.",
        LosersTakeTokens("trident", supply=5),
        colour="azure",
    ),
)
