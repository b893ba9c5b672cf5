"""Module C: one player is the murderer, and whoever ends with most fingerprints is arrested."""

from conjury.games.first_class.module_definition import KindColumns, ModuleDefinition
from conjury.games.first_class.modules.murder.balance import MurderSurvey
from conjury.games.first_class.modules.murder.notation import CARRIED_OUT
from conjury.games.first_class.modules.murder.observation import MurderFields
from conjury.games.first_class.modules.murder.rules.hooks import new_murder
from conjury.games.first_class.modules.murder.rules.state import (
    EVIDENCE,
    FACES,
    SIGNS,
    STARTING_TOKENS,
    TOKEN,
)
from conjury.games.first_class.modules.murder.table import MurderTable
from conjury.games.first_class.modules.murder.values import MurderValues

MODULE = ModuleDefinition(
    letter="C",
    name="The murder",
    help="One of you is the murderer, but whoever has the most fingerprints is arrested.",
    emblem="evidence",
    package=__name__,
    kinds={
        EVIDENCE: KindColumns(effects="optional", signs=SIGNS),
        TOKEN: KindColumns(
            in_deck=False, effects="none", has_value=True, most_value=FACES - 1, only_in="C"
        ),
    },
    conditions=[CARRIED_OUT],
    least_per_player={TOKEN: STARTING_TOKENS},
    rules=new_murder,
    arrange_lists=["tokens"],
    values=MurderValues(),
    table=MurderTable(),
    survey=MurderSurvey,
    fields=MurderFields,
)
