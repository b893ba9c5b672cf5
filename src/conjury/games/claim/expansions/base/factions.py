"""The factions of the first box."""

from conjury.games.claim.powers.order import Beats, FollowsAnyLead
from conjury.games.claim.powers.sending import GoesToLoser, ScoredInPhase1
from conjury.games.claim.rules.power import Faction

FACTIONS = (
    Faction(
        "goblin",
        "Goblin",
        "Goblins",
        "No power, but they are many.",
        partner="knight",
        appeal=-1.5,
        colour="green",
    ),
    Faction(
        "knight",
        "Knight",
        "Knights",
        "Beats any Goblin lead, though you must still follow if you can.",
        Beats("goblin"),
        partner="goblin",
        appeal=1.0,
        colour="blue",
    ),
    Faction(
        "undead",
        "Undead",
        "Undead",
        "Phase 1: every Undead played goes to the winner's score pile.",
        ScoredInPhase1(),
        colour="slate",
    ),
    Faction(
        "dwarf",
        "Dwarf",
        "Dwarves",
        "Phase 2: every Dwarf played goes to the loser of the trick.",
        GoesToLoser(),
        colour="orange",
    ),
    Faction(
        "doppelganger",
        "Doppelganger",
        "Doppelgangers",
        "May answer any lead, and counts as the led faction without its power.",
        FollowsAnyLead(),
        appeal=2.0,
        colour="plum",
    ),
)
