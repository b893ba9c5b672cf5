"""The balance report's tables of switches and mechanics: how often each pays, once taken."""

from conjury.engine.survey import Family, Watch
from conjury.games.first_class.balance import FirstClassSurvey, ModuleSurvey
from conjury.games.first_class.modules.switches.rules import (
    MECHANIC,
    SWITCH,
    switch_pays,
    switches_in,
)
from conjury.games.first_class.rules.state import FirstClassState


class SwitchSurvey(ModuleSurvey):
    """A card in a gap has a number of its own, counted from `first`."""

    def __init__(self, survey: FirstClassSurvey) -> None:
        super().__init__(survey)
        self.first = survey.add_numbers(len(survey.cards))
        survey.families += [
            Family(
                id="switches",
                title="Switches, once taken",
                items=survey.of_kind(SWITCH, self.first),
                used="Paid in the last scoring",
                of="places above and below it",
                subject="The switch {}",
            ),
            Family(
                id="mechanics",
                title="Mechanics, once taken",
                items=survey.of_kind(MECHANIC, self.first),
                used="Fulfilled",
                of="times taken",
                subject="The mechanic {}",
            ),
        ]

    def finish(self, watch: Watch, state: FirstClassState) -> None:
        module = switches_in(state)
        for board, gaps, done in zip(state.boards, module.gaps, module.done, strict=True):
            for gap, card in enumerate(gaps):
                face, trains = state.rules.cards[card], (board.upper, board.lower)
                if face.kind == SWITCH:
                    paid = [switch_pays(face, train, gap) for train in trains]
                else:
                    paid = [gap in done]
                watch.had += [self.first + card] * len(paid)
                watch.used += [self.first + card] * sum(paid)
