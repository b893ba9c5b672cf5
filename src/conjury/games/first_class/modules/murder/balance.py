"""The balance report's tables of the murder: who wins, who is arrested, and the tokens."""

from conjury.engine.survey import Family, Item, Watch
from conjury.games.first_class.balance import FirstClassSurvey, ModuleSurvey
from conjury.games.first_class.modules.murder.rules.state import (
    PILE,
    STARTING_TOKENS,
    TOKEN,
    murder_in,
)
from conjury.games.first_class.rules.state import FirstClassState


def _roles(first: int) -> list[Item]:
    return [Item("murderer", "Murderer", (first,)), Item("innocent", "Innocent", (first + 1,))]


class MurderSurvey(ModuleSurvey):
    """The two roles have numbers of their own: a pair for `wins`, and a pair for `arrests`."""

    def __init__(self, survey: FirstClassSurvey) -> None:
        super().__init__(survey)
        self.wins, self.arrests = survey.add_numbers(2), survey.add_numbers(2)
        if tokens := survey.of_kind(TOKEN):
            survey.families += [
                Family(
                    id="roles",
                    title="Wins, by role",
                    items=_roles(self.wins),
                    used="Won",
                    of="players with the role",
                    subject="The role {}",
                ),
                Family(
                    id="arrests",
                    title="Arrests, by role",
                    items=_roles(self.arrests),
                    used="Arrested",
                    of="players with the role",
                    subject="The role {}",
                ),
                Family(
                    id="tokens",
                    title="Evidence tokens",
                    items=tokens,
                    used="Planted or destroyed",
                    of="times that a player got one",
                    subject="The token {}",
                    getting="Being dealt {}",
                    instead="in place of an average token",
                    may_lead=False,
                ),
            ]

    def finish(self, watch: Watch, state: FirstClassState) -> None:
        module = murder_in(state)
        if not module.props.tokens:
            return
        card_of = module.props.card_of
        pool = [card_of[prints] for prints in module.props.tokens]
        for seat in range(len(state.boards)):
            role = int(seat != module.murderer)
            watch.had += [self.wins + role, self.arrests + role]
            watch.used += [self.wins + role] * (seat in state.winners)
            watch.used += [self.arrests + role] * (seat == module.arrested)
            dealt = module.history[STARTING_TOKENS * seat : STARTING_TOKENS * (seat + 1)]
            watch.draw(seat, [card_of[each.prints] for each in dealt], pool)
        watch.had += [card_of[each.prints] for each in module.history if each.target >= 0]
        watch.used += [card_of[each.prints] for each in module.history if each.source != PILE]
