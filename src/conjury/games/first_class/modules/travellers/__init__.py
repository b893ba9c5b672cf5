"""Module D: passengers ride in the upper train for coins, and luggage in the lower for points."""

from functools import partial

from conjury.cardfiles.notation import Phrase
from conjury.games.first_class.module_definition import KindColumns, ModuleDefinition
from conjury.games.first_class.modules.travellers.balance import TravellerSurvey
from conjury.games.first_class.modules.travellers.observation import TravellerFields
from conjury.games.first_class.modules.travellers.rules import (
    SIDES,
    TRAVELLER,
    OnBoard,
    new_travellers,
)
from conjury.games.first_class.modules.travellers.table import TravellerTable
from conjury.games.first_class.modules.travellers.values import TravellerValues
from conjury.games.first_class.rules.board import MOST_CARS

MODULE = ModuleDefinition(
    letter="D",
    name="Passengers and luggage",
    help="Each passenger pays more coins than the last, and each piece of luggage more points.",
    emblem="passengers",
    package=__name__,
    kinds={TRAVELLER: KindColumns(effects="sides", sides=SIDES)},
    conditions=[
        Phrase(
            "passengers N", "N passengers on board.", "passengers 3", partial(OnBoard, 0), MOST_CARS
        ),
        Phrase(
            "luggage N",
            "N pieces of luggage on board.",
            "luggage 3",
            partial(OnBoard, 1),
            MOST_CARS,
        ),
    ],
    rules=new_travellers,
    values=TravellerValues(),
    table=TravellerTable(),
    survey=TravellerSurvey,
    fields=TravellerFields,
)
