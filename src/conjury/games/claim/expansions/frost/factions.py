"""The factions of the Frost box."""

from conjury.games.claim.powers.leads import PassesLead
from conjury.games.claim.powers.sending import DiscardsOtherCards
from conjury.games.claim.powers.votes import LeavesWith
from conjury.games.claim.rules.power import Faction

FACTIONS = (
    Faction(
        "ice-king",
        "Ice King",
        "Ice Kings",
        "If you score the Ice Queen of his rank too, both leave before the vote.",
        LeavesWith("ice-queen"),
        partner="ice-queen",
        colour="midnight",
    ),
    Faction(
        "ice-queen",
        "Ice Queen",
        "Ice Queens",
        "If you score the Ice King of her rank too, both leave before the vote.",
        partner="ice-king",
        colour="sky",
    ),
    Faction(
        "yeti",
        "Yeti",
        "Yetis",
        "Win after playing the trick's last Yeti, and the player after you leads next.",
        PassesLead(),
        colour="grey",
    ),
    Faction(
        "frostbeast",
        "Frostbeast",
        "Frostbeasts",
        "Phase 2: when a Frostbeast wins, the trick's other cards are discarded.",
        DiscardsOtherCards(),
        colour="teal",
    ),
)
