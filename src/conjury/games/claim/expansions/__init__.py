"""The boxes that factions come in, a folder each. A new one goes last in `EXPANSIONS`."""

from conjury.games.claim.expansions import (
    anniversary,
    base,
    claim_2,
    fear,
    fire,
    frost,
    magic,
    maps,
    mercenaries,
    promos,
    sea,
    sky,
    storage_box,
    sun,
)

EXPANSIONS = (
    base.EXPANSION,
    claim_2.EXPANSION,
    magic.EXPANSION,
    mercenaries.EXPANSION,
    maps.EXPANSION,
    fear.EXPANSION,
    fire.EXPANSION,
    frost.EXPANSION,
    sea.EXPANSION,
    sky.EXPANSION,
    sun.EXPANSION,
    promos.EXPANSION,
    storage_box.EXPANSION,
    anniversary.EXPANSION,
)

# Programs and trained agents rely on the numbers of moves and the layout of observations, in which
# the first three are interleaved. Whatever is not listed follows, in the order of `EXPANSIONS`.
MOVE_ORDER = ("play", "potion", "pass", "take", "take blind")
DECISION_ORDER = ("play", "window", "take")
FIELD_ORDER = ("aside",)
