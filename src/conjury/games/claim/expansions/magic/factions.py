"""The factions of Reinforcements: Magic."""

from conjury.games.claim.expansions.magic.powers import BecomesBear, SwapsWithPrize, WinsPotion
from conjury.games.claim.rules.power import Faction

FACTIONS = (
    Faction(
        "wizard",
        "Wizard",
        "Wizards",
        "Win with a Wizard to take a potion, which changes a later card's rank.",
        WinsPotion(),
        appeal=0.5,
        colour="violet",
    ),
    Faction(
        "druid",
        "Druid",
        "Druids",
        "Phase 1: a Druid that loses becomes a Bear, and adds 3 to your next card.",
        BecomesBear(),
        colour="jade",
    ),
    Faction(
        "shapeshifter",
        "Shapeshifter",
        "Shapeshifters",
        "Phase 1: it changes places with a prize, and the prize becomes the card that you played.",
        SwapsWithPrize(),
        colour="gold",
    ),
)
