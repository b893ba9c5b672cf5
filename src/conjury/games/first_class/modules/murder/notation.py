"""How a card file writes a condition about evidence."""

from conjury.cardfiles.notation import Phrase, amount, but_not
from conjury.engine.wording import listed
from conjury.games.first_class.modules.murder.rules.evidence import CarriedOut
from conjury.games.first_class.modules.murder.rules.state import SIGNS
from conjury.games.first_class.rules.cards import Condition
from conjury.games.first_class.rules.state import ROUNDS, TURNS_EACH

_EXAMPLE = "evidence take 1"


def _read(text: str) -> Condition:
    sign, _, number = text.partition(" ")
    if sign not in SIGNS:
        raise ValueError(
            f'"evidence" needs {listed(SIGNS, "or")} after it{but_not(sign)}. '
            f'Write it as in "{_EXAMPLE}".'
        )
    advice = f'Write it as in "evidence {sign} 2".'
    cards = amount(f"evidence {sign}", number, ROUNDS * TURNS_EACH, advice=advice)
    return CarriedOut(SIGNS.index(sign), cards)


CARRIED_OUT = Phrase(
    "evidence SYMBOL N", "N evidence cards carried out: take, give or destroy.", _EXAMPLE, _read
)
