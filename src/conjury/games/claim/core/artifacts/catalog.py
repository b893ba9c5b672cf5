"""Every artifact, in the order of their moves. A new one is a class and an entry here."""

from __future__ import annotations

from typing import Final

from conjury.games.claim.core.artifacts.course import Bow, Horse, Hourglass, Necklace
from conjury.games.claim.core.artifacts.piles import Crown, FoolsCrystal, Runestone
from conjury.games.claim.core.artifacts.ranks import Axe, Boots, Ring, Shield, Stein, Sword
from conjury.games.claim.core.artifacts.results import Ball, Horn, Lantern, Spear, Staff
from conjury.games.claim.core.pieces import Artifact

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
