"""What Magicians, Goodies and Baddies are worth to the bots."""

from __future__ import annotations

from conjury.engine.core.assessor import FigureWriter
from conjury.games.first_class.bots.appraisal import NEVER, UNKNOWN, Appraisal, ModuleValues
from conjury.games.first_class.modules.magician.rules.goodies import use_of
from conjury.games.first_class.modules.magician.rules.state import DROP, KEEP, PENALTY, magician_in
from conjury.games.first_class.rules.actions import UPGRADE_ANY
from conjury.games.first_class.rules.cards import SYMBOLS, Effects


class MagicianValues(ModuleValues):
    def card(self, appraisal: Appraisal, card: int) -> float:
        state = appraisal.state
        if state.rules.cards[card].kind != "magician":
            return UNKNOWN
        parts = 2.4 if magician_in(state).has_choice(state) else 4.5
        return parts * appraisal.unit * appraisal.weights.gamble

    def move(self, appraisal: Appraisal, move: int) -> float:
        state = appraisal.state
        module, cards = magician_in(state), state.rules.cards
        if move == module.props.accept:
            return appraisal.effects(cards[module.current].effects, False)
        if move == module.props.refuse:
            return appraisal.effects(UPGRADE_ANY, False)
        if 0 <= move - module.props.give < len(state.boards):
            # It makes no odds who hides the Choice cards.
            return 0.0 if move == state.current_moves()[0] else NEVER
        use = use_of(module, move)
        if use < 0:
            return UNKNOWN
        if use == DROP:
            return 0.0
        effects = cards[module.props.uses[use].card(move)].effects
        if use == KEEP:
            return 200.0 + appraisal.effects(effects, False)
        return _sharing(appraisal, effects)

    def reduction(self, appraisal: Appraisal) -> float:
        return _baddy(appraisal)

    def total(self, appraisal: Appraisal, worth: float) -> float:
        return worth - magician_in(appraisal.state).unmarked(appraisal.seat) * _baddy(appraisal)

    def describe(self, appraisal: Appraisal, figures: FigureWriter) -> None:
        module, cards = magician_in(appraisal.state), appraisal.state.rules.cards
        figures.put("Baddies", float(len(module.baddies)))
        for symbol, name in enumerate(SYMBOLS):
            unmarked = 0.0
            for place, card in enumerate(module.baddies):
                if cards[card].symbol == symbol and appraisal.seat not in module.markers[place]:
                    unmarked += 1.0
            figures.put(name, unmarked)


def _baddy(appraisal: Appraisal) -> float:
    """The cost of one Baddy that lacks the seat's marker."""
    return PENALTY - (PENALTY - appraisal.unit) * min(1.0, appraisal.turns / 8.0)


def _sharing(appraisal: Appraisal, effects: Effects) -> float:
    state = appraisal.state
    rivals = len(state.boards) - 1
    worth = 100.0 + appraisal.effects(effects, False)
    for places in range(1, rivals + 1):
        rival = appraisal.of(state.after(appraisal.seat, places))
        worth -= max(rival.effects(effects, False), rival.unit) / rivals
    return worth
