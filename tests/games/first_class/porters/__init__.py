"""A made-up module, which test_new_module.py drops into a copy of the package."""

from conjury.cardfiles.notation import Phrase
from conjury.games.first_class.module_definition import KindColumns, ModuleDefinition
from conjury.games.first_class.notation import one_word

from .parts import PorterFields, PorterSurvey, PorterTable, PorterValues
from .rules import Hire, PortersHired, new_porters

MODULE = ModuleDefinition(
    letter="Z",
    name="Porters",
    help="Hire porters, and hope that you are not the one without a ticket.",
    emblem="porter",
    package=__name__,
    kinds={"porter": KindColumns()},
    effects=[one_word(Hire(), "Hire a porter.")],
    conditions=[Phrase("porters N", "N porters hired.", "porters 1", PortersHired, 9)],
    rules=new_porters,
    values=PorterValues(),
    table=PorterTable(),
    survey=PorterSurvey,
    fields=PorterFields,
)
