"""The two card sets that ship with the game, and where their faces come from."""

import csv
from collections.abc import Collection
from importlib.resources import files

from conjury.engine.errors import OptionError
from conjury.engine.options import Choice, Edition
from conjury.engine.wording import listed
from conjury.games.first_class.modules import MODULES

BOX_EDITION, HOMEMADE = "box", "homemade"

CREDITS = (
    "The rules follow the printed game. Most of the box's faces are transcribed from a list by the "
    "author of DavidCJBond/BGA-FirstClass. The others, and the homemade edition, are our own."
)
EDITION = Edition(
    choices={
        BOX_EDITION: Choice(
            "Box",
            "The real cards, transcribed from one list. The engine tiles, the starting route, the "
            "evidence tokens and most of module G are ours.",
        ),
        HOMEMADE: Choice("Homemade", "Faces of our own invention, for modules A, B and G only."),
    }
)


def shipped_rows(edition: str = HOMEMADE) -> list[dict[str, str]]:
    """The base game's decks, each module's cards, and the base game's other cards."""
    if edition == BOX_EDITION:
        decks, supply, modules = "cards.csv", "supply.csv", MODULES
    else:
        decks, supply = "homemade.csv", "homemade-supply.csv"
        modules = [module for module in MODULES if module.has_homemade_cards]
    base = files(__package__)
    sources = [base / decks, *(files(module.package) / decks for module in modules), base / supply]
    return [row for file in sources for row in csv.DictReader(file.read_text("utf-8").splitlines())]


def card_source(
    own_cards: object, edition: str | None, letters: Collection[str]
) -> tuple[object, str | None]:
    """The cards to read, and the edition for the game's options, if it needs to name one."""
    box_only = [m.letter for m in MODULES if m.letter in letters and not m.has_homemade_cards]
    if box_only and edition is None:
        edition = BOX_EDITION
    if own_cards is not None:
        return own_cards, edition
    if box_only and edition == HOMEMADE:
        raise OptionError(
            f"The homemade edition has no cards for module {listed(box_only, 'or')}. "
            "Choose the box edition, or other modules."
        )
    return shipped_rows(edition or HOMEMADE), edition
