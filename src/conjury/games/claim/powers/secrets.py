"""Powers that hide a card's rank until all have played to its trick."""

from __future__ import annotations

from typing import Final, final

from conjury.games.claim.rules.power import Power

HIGHEST_LOW: Final = 4


@final
class ShowsLowOrHigh(Power):
    """Everyone, its holder too, sees only whether it is low or high."""

    def shows(self, rank: int) -> str:
        return "low" if rank <= HIGHEST_LOW else "high"


@final
class ShowsOddOrEven(Power):
    """Everyone, its holder too, sees only whether it is odd or even."""

    def shows(self, rank: int) -> str:
        return "odd" if rank % 2 == 1 else "even"


@final
class LedFaceDown(Power):
    """When it is led, the others see only its faction."""

    def is_led_face_down(self) -> bool:
        return True
