"""The porters for bots, people, observations and balance reports."""

from conjury.engine.narration import EventCatalog
from conjury.engine.survey import Family
from conjury.games.first_class.balance import ModuleSurvey
from conjury.games.first_class.bots.appraisal import UNKNOWN, ModuleValues
from conjury.games.first_class.rules.observation import ModuleFields
from conjury.games.first_class.table.hooks import EffectWords, Lexicon, ModuleTable

from .rules import Hire, porters_in

EVENTS = EventCatalog()


@EVENTS.declare("hire", "seat", pace=0.5)
def _hire(table, event, cast):
    return f"{cast.does(event['seat'], 'hire')} a porter."


@EVENTS.declare("stowaway", "seat")
def _stowaway(table, event, cast):
    return f"{cast.does(event['seat'], 'have')} no ticket."


class PorterTable(ModuleTable):
    lexicon = Lexicon(
        effects={"porter": EffectWords(phrase="a porter", name="porter", aid="Hire a porter")}
    )
    events = EVENTS

    def label(self, presenter, move, cast):
        return "Hire a porter" if move == ["hire"] else ""

    def gestures(self, maker, move):
        return [maker.click(move, "porter")] if move == ["hire"] else []

    def explain(self, explainer, move):
        return "Each later car earns a point more." if move == ["hire"] else ""

    def desk(self, board, own, about):
        return "porters_box", board["porters"]


class PorterValues(ModuleValues):
    def part(self, appraisal, part):
        return 100.0 if isinstance(part, Hire) else UNKNOWN


class PorterFields(ModuleFields):
    def __init__(self, observer, game):
        self.hired = observer.field("porters", "Porters hired", [observer.seats], 18)

    def fill(self, state, sheet):
        for seat, porters in enumerate(porters_in(state).hired):
            sheet.put(self.hired + sheet.row(seat), porters)


class PorterSurvey(ModuleSurvey):
    def __init__(self, survey):
        super().__init__(survey)
        items = survey.of_kind("porter")
        survey.families.append(
            Family(id="porters", title="Porters", items=items, used="Taken", of="times on display")
        )
