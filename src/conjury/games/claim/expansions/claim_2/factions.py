"""The factions of Claim 2."""

from conjury.games.claim.expansions.claim_2.powers import Crushes, Foresees, WaitsForWinners
from conjury.games.claim.powers.leads import TakesLead
from conjury.games.claim.rules.power import Faction

FACTIONS = (
    Faction(
        "gnome",
        "Gnome",
        "Gnomes",
        "Once scored, it can still be crushed by a Giant of its rank.",
        partner="giant",
        colour="pink",
    ),
    Faction(
        "giant",
        "Giant",
        "Giants",
        "Phase 2: win a Giant, and it crushes an opponent's Gnome of its rank.",
        Crushes("gnome"),
        partner="gnome",
        appeal=0.5,
        colour="brown",
    ),
    Faction(
        "dragon",
        "Dragon",
        "Dragons",
        "The last Dragon in a trick gives its player the next lead, win or lose.",
        TakesLead(),
        appeal=0.5,
        colour="red",
    ),
    Faction(
        "troll",
        "Troll",
        "Trolls",
        "Phase 2: a winner collects only the highest Troll. The rest wait for later tricks, and "
        "the last trick wins them all.",
        WaitsForWinners(),
        colour="olive",
    ),
    Faction(
        "seer",
        "Seer",
        "Seers",
        "Phase 1: win with a Seer to see the top card. You may take it instead of a prize.",
        Foresees(),
        colour="azure",
    ),
)
