"""Claim, Claim 2 and Reinforcements: Magic: trick-taking in two phases for 2 to 4 players."""

from conjury.games.claim.box import make_box
from conjury.games.claim.expansions import EXPANSIONS

BOX = make_box(EXPANSIONS)
