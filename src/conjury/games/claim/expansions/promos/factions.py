"""The factions of the promotional packs."""

from conjury.games.claim.expansions.promos.powers import (
    CostsAScoredCard,
    LosersTakeBack,
    StaysAsFollower,
)
from conjury.games.claim.powers.order import FollowsIfHigher
from conjury.games.claim.powers.ranks import ChangesAllCards
from conjury.games.claim.powers.sending import DiscardedIfFarAhead
from conjury.games.claim.rules.power import Faction

FACTIONS = (
    Faction(
        "ghost",
        "Ghost",
        "Ghosts",
        "Phase 1: you may keep your played Ghost as a follower, and discard the one you were due.",
        StaysAsFollower(),
        colour="grey",
    ),
    Faction(
        "dark-elf",
        "Dark Elf",
        "Dark Elves",
        "Phase 2: collecting Dark Elves costs you one scored card of another faction.",
        CostsAScoredCard(),
        colour="indigo",
    ),
    Faction(
        "mermaid",
        "Mermaid",
        "Mermaids",
        "All your cards get −1 for each Mermaid that you have scored.",
        ChangesAllCards(-1),
        colour="teal",
    ),
    Faction(
        "minotaur",
        "Minotaur",
        "Minotaurs",
        "Phase 2: when it leads and wins, each loser may take back their card.",
        LosersTakeBack(),
        colour="rust",
    ),
    Faction(
        "tinkerer",
        "Tinkerer",
        "Tinkerers",
        "Phase 2: it is discarded if it wins with 4 or more to spare over every other card.",
        DiscardedIfFarAhead(4),
        colour="gold",
    ),
    Faction(
        "valkyrie",
        "Valkyrie",
        "Valkyries",
        "If you cannot follow, it counts as following a lead that is 3 or more below it.",
        FollowsIfHigher(3),
        colour="pink",
    ),
)
