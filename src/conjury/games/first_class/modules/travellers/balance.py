"""The balance report's tables of travellers: which side is chosen, and whether it finds a car."""

from conjury.engine.survey import Family, Item, Watch
from conjury.games.first_class.balance import FirstClassSurvey, ModuleSurvey
from conjury.games.first_class.modules.travellers.rules import GROUPS, SIDES, travellers_in
from conjury.games.first_class.rules.state import FirstClassState


def _sides(first: int) -> list[Item]:
    return [Item(SIDES[side], GROUPS[side].capitalize(), (first + side,)) for side in range(2)]


class TravellerSurvey(ModuleSurvey):
    """The two sides have numbers of their own: a pair for `chosen`, and a pair for `boarded`."""

    def __init__(self, survey: FirstClassSurvey) -> None:
        super().__init__(survey)
        self.chosen, self.boarded = survey.add_numbers(2), survey.add_numbers(2)
        survey.families += [
            Family(
                id="sides",
                title="Sides of traveller cards",
                items=_sides(self.chosen),
                used="Chosen",
                of="cards taken with that side",
                subject="The side {}",
                should_be_used=True,
            ),
            Family(
                id="boarding",
                title="Travellers, once chosen",
                items=_sides(self.boarded),
                used="Boarded",
                of="times chosen",
                subject="The side {}",
            ),
        ]

    def taken(self, watch: Watch, card: int) -> None:
        sides = self.survey.cards[card].sides
        watch.had += [self.chosen + side for side in range(2) if SIDES[side] in sides]

    def finish(self, watch: Watch, state: FirstClassState) -> None:
        module = travellers_in(state)
        for seat in range(len(state.boards)):
            for side in range(2):
                chosen = len(module.queue(seat, side))
                watch.used += [self.chosen + side] * chosen
                watch.had += [self.boarded + side] * chosen
                watch.used += [self.boarded + side] * module.riders(seat, side)
