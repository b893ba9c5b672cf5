"""The factions of the Sun box."""

from conjury.games.claim.powers.order import CallsForPartner
from conjury.games.claim.powers.secrets import LedFaceDown
from conjury.games.claim.rules.power import Faction

FACTIONS = (
    Faction(
        "sun-monk",
        "Sun Monk",
        "Sun Monks",
        "When it is led, Star Monks must follow. Other Sun Monks do not.",
        CallsForPartner(),
        partner="star-monk",
        colour="gold",
    ),
    Faction(
        "star-monk",
        "Star Monk",
        "Star Monks",
        "When it is led, Sun Monks must follow. Other Star Monks do not.",
        CallsForPartner(),
        partner="sun-monk",
        colour="midnight",
    ),
    Faction(
        "sandworm",
        "Sandworm",
        "Sandworms",
        "It is led face down, and its rank shows once all have played.",
        LedFaceDown(),
        colour="orange",
    ),
)
