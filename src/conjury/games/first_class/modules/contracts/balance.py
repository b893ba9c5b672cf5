"""The balance report's table of contracts: how often each is fulfilled, once taken."""

from conjury.engine.survey import Family, Watch
from conjury.games.first_class.balance import FirstClassSurvey, ModuleSurvey
from conjury.games.first_class.modules.contracts.rules.hooks import CONTRACT, Contracts


class ContractSurvey(ModuleSurvey):
    """A contract that has been taken has a number of its own, counted from `first`."""

    def __init__(self, survey: FirstClassSurvey) -> None:
        super().__init__(survey)
        module = survey.game.modules["A"]
        assert isinstance(module, Contracts)
        self.first = survey.add_numbers(len(survey.cards))
        survey.uses |= {module.fulfil.move(card): self.first + card for card in module.fulfil.cards}
        survey.families.append(
            Family(
                id="contracts",
                title="Contracts, once taken",
                items=survey.of_kind(CONTRACT, self.first),
                used="Fulfilled",
                of="times taken",
                subject="The contract {}",
            )
        )

    def taken(self, watch: Watch, card: int) -> None:
        watch.had.append(self.first + card)
