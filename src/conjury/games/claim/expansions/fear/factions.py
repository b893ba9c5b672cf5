"""The factions of the Fear box."""

from conjury.games.claim.expansions.fear.powers import IsDisplayed
from conjury.games.claim.powers.order import LowestWinsByTurns
from conjury.games.claim.powers.sending import SeizesLosersCards
from conjury.games.claim.rules.power import Faction

FACTIONS = (
    Faction(
        "vampire",
        "Vampire",
        "Vampires",
        "Phase 2: display one that you collect, then tuck later cards under it. Rank plus tucked "
        "cards wins the vote.",
        IsDisplayed(),
        colour="wine",
    ),
    Faction(
        "zombie",
        "Zombie",
        "Zombies",
        "Phase 1: when your Zombie wins, you score the losers' cards, and their powers fail.",
        SeizesLosersCards(),
        colour="olive",
    ),
    Faction(
        "werewolf",
        "Werewolf",
        "Werewolves",
        "With no moon, the lowest card wins a Werewolf lead. Each Werewolf win brings or ends "
        "the moon.",
        LowestWinsByTurns("moon"),
        colour="slate",
    ),
)
