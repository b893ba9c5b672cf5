"""How a card file writes switches and mechanics."""

from conjury.cardfiles.notation import Phrase, but_not
from conjury.games.first_class.modules.switches.rules import Beside
from conjury.games.first_class.notation import read_level
from conjury.games.first_class.rules.cards import Condition, Effects


def _beside(text: str) -> Condition:
    if not text:
        raise ValueError('"beside" needs the value of a car, as in "beside 2".')
    return Beside(read_level(text))


BESIDE = Phrase(
    "beside V", "For a switch or a mechanic: its cars are worth V or more.", "beside 2", _beside
)


def switch_fault(effects: Effects) -> str:
    if effects.points and not (effects.parts or effects.coins or effects.per):
        return ""
    return f'a switch pays only points, as in "points 4"{but_not(effects.notation)}.'
