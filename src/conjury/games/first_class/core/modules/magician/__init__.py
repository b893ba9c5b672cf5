"""Module G: the Magician, who brings three Goodies or one Baddy."""

from conjury.games.first_class.core.modules.magician.baddies import DrawBaddy, Mark
from conjury.games.first_class.core.modules.magician.goodies import (
    Assign,
    DrawGoodies,
    Receive,
    use_of,
)
from conjury.games.first_class.core.modules.magician.hooks import Magician
from conjury.games.first_class.core.modules.magician.pieces import (
    DROP,
    GOODIES_DRAWN,
    HANDS,
    KEEP,
    PENALTY,
    SHARE,
    USES,
    Props,
    magician_in,
)
from conjury.games.first_class.core.modules.magician.trick import Curtain, Give, Hide, Pick

__all__ = [
    "DROP",
    "GOODIES_DRAWN",
    "HANDS",
    "KEEP",
    "PENALTY",
    "SHARE",
    "USES",
    "Assign",
    "Curtain",
    "DrawBaddy",
    "DrawGoodies",
    "Give",
    "Hide",
    "Magician",
    "Mark",
    "Pick",
    "Props",
    "Receive",
    "magician_in",
    "use_of",
]
