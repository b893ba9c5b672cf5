"""Module B: celebrities double a car, and postcards double a bonus city."""

from conjury.cardfiles.notation import Phrase
from conjury.games.first_class.module_definition import KindColumns, ModuleDefinition
from conjury.games.first_class.modules.celebrities.observation import CelebrityFields
from conjury.games.first_class.modules.celebrities.rules import (
    Celebrity,
    Placed,
    Postcard,
    new_celebrities,
)
from conjury.games.first_class.modules.celebrities.table import CelebrityTable
from conjury.games.first_class.modules.celebrities.values import CelebrityValues
from conjury.games.first_class.notation import one_word

MODULE = ModuleDefinition(
    letter="B",
    name="Celebrities and postcards",
    help="A celebrity doubles a car, and a postcard doubles a bonus city.",
    emblem="celebrity",
    package=__name__,
    has_homemade_cards=True,
    kinds={"celebrity": KindColumns(), "postcard": KindColumns()},
    effects=[
        one_word(Celebrity(), "A celebrity doubles a car."),
        one_word(Postcard(), "A postcard doubles a bonus city."),
    ],
    conditions=[
        Phrase(
            "celebrities and postcards N",
            "N of them placed, counted together.",
            "celebrities and postcards 2",
            Placed,
        )
    ],
    rules=new_celebrities,
    values=CelebrityValues(),
    table=CelebrityTable(),
    fields=CelebrityFields,
    always_observed=True,
)
