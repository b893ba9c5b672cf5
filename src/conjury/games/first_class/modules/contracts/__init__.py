"""Module A: contracts, which pay once their condition holds."""

from conjury.games.first_class.module_definition import KindColumns, ModuleDefinition
from conjury.games.first_class.modules.contracts.balance import ContractSurvey
from conjury.games.first_class.modules.contracts.notation import CONDITIONS, PER_FULFILLED
from conjury.games.first_class.modules.contracts.observation import ContractFields
from conjury.games.first_class.modules.contracts.rules.hooks import CONTRACT, new_contracts
from conjury.games.first_class.modules.contracts.table import ContractTable
from conjury.games.first_class.modules.contracts.values import ContractValues

MODULE = ModuleDefinition(
    letter="A",
    name="Contracts",
    help="Take on goals for your trains, and cash them in once they are met.",
    emblem="contract",
    package=__name__,
    has_homemade_cards=True,
    kinds={CONTRACT: KindColumns(has_condition=True)},
    conditions=CONDITIONS,
    tallies=[PER_FULFILLED],
    rules=new_contracts,
    values=ContractValues(),
    table=ContractTable(),
    survey=ContractSurvey,
    fields=ContractFields,
    always_observed=True,
)
