"""The factions of the storage box."""

from conjury.games.claim.powers.order import LevelsAsPrize
from conjury.games.claim.powers.sending import WinnerScoresDiscards
from conjury.games.claim.rules.power import Faction

FACTIONS = (
    Faction(
        "awakener",
        "Awakener",
        "Awakeners",
        "Phase 2: when your Awakener wins, you score a random card discarded in phase 1.",
        WinnerScoresDiscards(1),
        colour="indigo",
    ),
    Faction(
        "satyr",
        "Satyr",
        "Satyrs",
        "Phase 1: while it is a prize, nobody has to follow, and the highest rank wins.",
        LevelsAsPrize(),
        colour="green",
    ),
)
