"""The boxes that factions come in, a folder each. A new one goes last in `EXPANSIONS`."""

from conjury.games.claim.expansions import base, claim_2, magic

EXPANSIONS = (
    base.EXPANSION,
    claim_2.EXPANSION,
    magic.EXPANSION,
)

# Programs and trained agents rely on the numbers of moves and the layout of observations, in which
# these three boxes are interleaved. Whatever is not listed follows, in the order of `EXPANSIONS`.
MOVE_ORDER = ("play", "potion", "pass", "take", "take blind")
DECISION_ORDER = ("play", "window", "take")
FIELD_ORDER = ("aside",)
