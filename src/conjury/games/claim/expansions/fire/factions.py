"""The factions of the Fire box."""

from conjury.games.claim.powers.secrets import ShowsLowOrHigh, ShowsOddOrEven
from conjury.games.claim.powers.votes import HasFakes
from conjury.games.claim.rules.power import Faction

FACTIONS = (
    Faction(
        "fire-elemental",
        "Fire Elemental",
        "Fire Elementals",
        "Until all have played, even you see only low (0–4) or high (5–9).",
        ShowsLowOrHigh(),
        colour="red",
    ),
    Faction(
        "demon",
        "Demon",
        "Demons",
        "Until all have played, even you see only odd or even.",
        ShowsOddOrEven(),
        colour="black",
    ),
    Faction(
        "trickster",
        "Trickster",
        "Tricksters",
        "Of each rank, one is a fake. Nobody knows which, until the fakes leave before the vote.",
        HasFakes(),
        colour="plum",
    ),
)
