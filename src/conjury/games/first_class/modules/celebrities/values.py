"""What celebrities and postcards are worth to the bots."""

from __future__ import annotations

from conjury.engine.core.assessor import FigureWriter
from conjury.games.first_class.bots.appraisal import UNKNOWN, Appraisal, ModuleValues
from conjury.games.first_class.bots.routes import bonus_worth
from conjury.games.first_class.modules.celebrities.rules import Celebrity, Postcard, celebrities_in
from conjury.games.first_class.rules.parts import Part
from conjury.games.first_class.rules.state import FirstClassState


class CelebrityValues(ModuleValues):
    def doubled_cars(self, state: FirstClassState, seat: int, side: int) -> int:
        return celebrities_in(state).riders(seat, side)

    def part(self, appraisal: Appraisal, part: Part) -> float:
        if isinstance(part, Celebrity):
            return max(_celebrity(appraisal, 0), _celebrity(appraisal, 1))
        if not isinstance(part, Postcard):
            return UNKNOWN
        module, best = celebrities_in(appraisal.state), 0.0
        for city in range(len(appraisal.board.route)):
            if module.can_post(appraisal.state, appraisal.seat, city):
                best = max(best, _postcard(appraisal, city))
        return best

    def move(self, appraisal: Appraisal, move: int) -> float:
        module = celebrities_in(appraisal.state)
        if 0 <= move - module.first_board < 2:
            return _celebrity(appraisal, move - module.first_board)
        if 0 <= move - module.first_post < appraisal.state.rules.moves.most_cities:
            return _postcard(appraisal, move - module.first_post)
        return UNKNOWN

    def describe(self, appraisal: Appraisal, figures: FigureWriter) -> None:
        module, seat = celebrities_in(appraisal.state), appraisal.seat
        figures.put("celebrities", float(module.riders(seat, 0) + module.riders(seat, 1)))


def _celebrity(appraisal: Appraisal, side: int) -> float:
    train = appraisal.board.train(side)
    riders = celebrities_in(appraisal.state).riders(appraisal.seat, side)
    return appraisal.train_with(train, riders + 1) - appraisal.train_with(train, riders)


def _postcard(appraisal: Appraisal, city: int) -> float:
    worth = bonus_worth(appraisal, appraisal.board.route, city)
    for _ in range(appraisal.board.locomotive, city + 1):
        worth *= appraisal.reach
    return worth
