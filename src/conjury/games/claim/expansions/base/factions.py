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
        "Phase 1: the trick's winner scores all the Undead in it.",
        ScoredInPhase1(),
        colour="slate",
    ),
    Faction(
        "dwarf",
        "Dwarf",
        "Dwarves",
        "Phase 2: the trick's loser collects all the Dwarves in it.",
        GoesToLoser(),
        colour="orange",
    ),
    Faction(
        "doppelganger",
        "Doppelganger",
        "Doppelgangers",
        "Follows any lead, as a powerless card of the led faction.",
        FollowsAnyLead(),
        appeal=2.0,
        colour="plum",
    ),
)
