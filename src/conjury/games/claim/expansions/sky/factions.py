"""The factions of the Sky box."""

from conjury.games.claim.expansions.sky.powers import BoostsFromPile
from conjury.games.claim.powers.leads import NotLedTwice
from conjury.games.claim.powers.votes import CountsNothingFrom, CountsTwice, VoteScoresDiscards
from conjury.games.claim.rules.power import Faction

FACTIONS = (
    Faction(
        "angel",
        "Angel",
        "Angels",
        "It counts twice in the vote if it is the only card of its rank in your score pile.",
        CountsTwice(if_matched=False),
        is_large=True,
        colour="sky",
    ),
    Faction(
        "eagle",
        "Eagle",
        "Eagles",
        "Eagles may not be led twice in a row, unless the leader has only Eagles.",
        NotLedTwice(),
        is_large=True,
        colour="brown",
    ),
    Faction(
        "pterosaur",
        "Pterosaur",
        "Pterosaurs",
        "A 7 or higher does not count in the Pterosaurs' vote.",
        CountsNothingFrom(7),
        is_large=True,
        colour="green",
    ),
    Faction(
        "lightning",
        "Lightning Elemental",
        "Lightning Elementals",
        "Phase 2: discard scored ones before you play a card, to give it +1 for each.",
        BoostsFromPile(),
        is_large=True,
        colour="violet",
    ),
    Faction(
        "vulturekin",
        "Vulturekin",
        "Vulturekin",
        "They vote first, and their side scores two random cards discarded in phase 1.",
        VoteScoresDiscards(2),
        colour="wine",
    ),
)
