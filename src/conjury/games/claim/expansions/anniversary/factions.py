"""The factions of the anniversary edition."""

from conjury.games.claim.powers.order import WinsNextTrick
from conjury.games.claim.powers.ranks import ChangesSameRank
from conjury.games.claim.powers.votes import CountsTwice, LongestRunWins
from conjury.games.claim.rules.power import Faction

FACTIONS = (
    Faction(
        "automaton",
        "Automaton",
        "Automatons",
        "Phase 1: when your Automaton wins, the next trick is yours too, whatever is played.",
        WinsNextTrick(),
        colour="slate",
    ),
    Faction(
        "bard",
        "Bard",
        "Bards",
        "They vote for the longest run of ranks, such as 3, 4, 5. The higher run breaks a tie.",
        LongestRunWins(),
        colour="rose",
    ),
    Faction(
        "griffon",
        "Griffon",
        "Griffons",
        "Phase 2: once you have scored it, your cards of its rank get +5.",
        ChangesSameRank(5),
        colour="brown",
    ),
    Faction(
        "viking",
        "Viking",
        "Vikings",
        "It counts twice in the vote if your score pile has another card of its rank.",
        CountsTwice(if_matched=True),
        colour="red",
    ),
)
