"""Module G: the Magician, who brings three Goodies or one Baddy."""

from conjury.games.first_class.module_definition import KindColumns, ModuleDefinition
from conjury.games.first_class.modules.magician.balance import MagicianSurvey
from conjury.games.first_class.modules.magician.observation import MagicianFields
from conjury.games.first_class.modules.magician.rules.hooks import new_magician
from conjury.games.first_class.modules.magician.rules.state import GOODIES_DRAWN
from conjury.games.first_class.modules.magician.table import MagicianTable
from conjury.games.first_class.modules.magician.values import MagicianValues

MODULE = ModuleDefinition(
    letter="G",
    name="The Magician",
    help="Pick a hand: three Goodies to share out, or a Baddy to hinder the others.",
    emblem="goody",
    package=__name__,
    has_homemade_cards=True,
    kinds={
        "magician": KindColumns(effects="none", only_in="G"),
        "goody": KindColumns(in_deck=False, only_in="G"),
        "baddy": KindColumns(in_deck=False, effects="optional", has_symbol=True, only_in="G"),
    },
    least={"goody": GOODIES_DRAWN},
    rules=new_magician,
    arrange_lists=["baddies"],
    values=MagicianValues(),
    table=MagicianTable(),
    survey=MagicianSurvey,
    fields=MagicianFields,
    always_observed=True,
)
