"""Every artifact, in the order of their moves. A new one is a class and an entry here."""

from __future__ import annotations

from typing import Final

from conjury.games.claim.expansions.magic.artifacts.artifact import Artifact
from conjury.games.claim.expansions.magic.artifacts.course import Bow, Horse, Hourglass, Necklace
from conjury.games.claim.expansions.magic.artifacts.piles import Crown, FoolsCrystal, Runestone
from conjury.games.claim.expansions.magic.artifacts.ranks import (
    Axe,
    Boots,
    Ring,
    Shield,
    Stein,
    Sword,
)
from conjury.games.claim.expansions.magic.artifacts.results import Ball, Horn, Lantern, Spear, Staff

ARTIFACTS: Final[tuple[type[Artifact], ...]] = (
    Boots,
    Axe,
    Shield,
    Sword,
    Stein,
    Ring,
    Bow,
    Horse,
    Hourglass,
    Necklace,
    Staff,
    Ball,
    Horn,
    Spear,
    Lantern,
    FoolsCrystal,
    Runestone,
    Crown,
)
