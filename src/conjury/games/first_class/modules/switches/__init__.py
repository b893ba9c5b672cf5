"""Module E: switches and mechanics lie between the trains, and ask for good cars on both sides."""

from conjury.games.first_class.module_definition import KindColumns, ModuleDefinition
from conjury.games.first_class.modules.switches.balance import SwitchSurvey
from conjury.games.first_class.modules.switches.notation import BESIDE, switch_fault
from conjury.games.first_class.modules.switches.observation import SwitchFields
from conjury.games.first_class.modules.switches.rules import MECHANIC, SWITCH, new_switches
from conjury.games.first_class.modules.switches.table import SwitchTable
from conjury.games.first_class.modules.switches.values import SwitchValues

MODULE = ModuleDefinition(
    letter="E",
    name="Switches and mechanics",
    help="Cards between your trains pay for good cars above and below them.",
    emblem="switch",
    package=__name__,
    kinds={
        SWITCH: KindColumns(
            effects="optional", has_condition=True, conditions=[BESIDE], effects_fault=switch_fault
        ),
        MECHANIC: KindColumns(effects="optional", has_condition=True, conditions=[BESIDE]),
    },
    rules=new_switches,
    values=SwitchValues(),
    table=SwitchTable(),
    survey=SwitchSurvey,
    fields=SwitchFields,
)
