"""The factions of the Maps box."""

from conjury.games.claim.expansions.maps.powers import LoserDrawsFromSidePile
from conjury.games.claim.powers.order import CapturesEqual
from conjury.games.claim.powers.ranks import ChangesOtherFactions
from conjury.games.claim.rules.power import Faction

FACTIONS = (
    Faction(
        "basilisk",
        "Basilisk",
        "Basilisks",
        "Play it right after an opponent's card of equal rank to score that card and beat all "
        "others.",
        CapturesEqual(),
        colour="forest",
    ),
    Faction(
        "phoenix",
        "Phoenix",
        "Phoenixes",
        "Phase 2: when your Phoenix loses, you draw a Fire Phoenix into your hand.",
        LoserDrawsFromSidePile(),
        side_pile="fire-phoenix",
        colour="orange",
    ),
    Faction(
        "unicorn",
        "Unicorn",
        "Unicorns",
        "Phase 2: your cards of other factions get +1 for each Unicorn that you have scored.",
        ChangesOtherFactions(1),
        colour="lilac",
    ),
)
