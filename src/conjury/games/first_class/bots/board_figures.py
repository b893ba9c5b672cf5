"""One seat's trains, route, coins and cards, as the numbers that `master` learns from."""

from __future__ import annotations

from typing import Final

from conjury.engine.core.assessor import FigureWriter
from conjury.games.first_class.bots.appraisal import Appraisal
from conjury.games.first_class.bots.routes import bonus_worth, worth_ahead
from conjury.games.first_class.rules.board import COLUMNS, LADDER, TILE_PLACE
from conjury.games.first_class.rules.cards import NO_CARD, SYMBOLS, Effects
from conjury.games.first_class.rules.parts import ConductorStep, LocomotiveStep, NewCar, Upgrade
from conjury.games.first_class.rules.scoring import multiplier

_LEVELS: Final[list[str]] = [f"cars of {value}" for value in LADDER]
_GIFTS: Final[list[str]] = ["cars", "upgrades", "conductors", "steps", "others", "coins", "points"]
_NEXT_CITIES: Final[list[str]] = ["next city", "second city", "third city", "fourth city"]
_FADING: Final = 0.75  # of a bonus, for each city that lies before it


def describe_board(appraisal: Appraisal, figures: FigureWriter) -> None:
    board = appraisal.board
    for column, name in enumerate(COLUMNS):
        figures.put(name, float(board.coins_in(column)))
    figures.put("next prize", float(appraisal.state.next_prize()))
    mail = 0.0
    for card in board.mail:
        mail += appraisal.rough(appraisal.state.rules.cards[card].effects)
    figures.put("mail cars", mail)
    upper, lower = appraisal.train(board.upper, 0), appraisal.train(board.lower, 1)
    figures.group = "better train"
    _describe_train(appraisal, int(lower > upper), max(upper, lower), figures)
    figures.group = "worse train"
    _describe_train(appraisal, int(lower <= upper), min(upper, lower), figures)
    _describe_route(appraisal, figures)
    _describe_symbols(appraisal, figures)


def _describe_train(appraisal: Appraisal, side: int, worth: float, figures: FigureWriter) -> None:
    state, train = appraisal.state, appraisal.board.train(side)
    points = float(state.train_points(appraisal.seat, side))
    visited = train.value_of_first(train.cars_visited())
    doubled = 0
    for module in appraisal.modules:
        doubled += module.doubled_cars(state, appraisal.seat, side)
    for level, name in enumerate(_LEVELS):
        figures.put(name, float(train.cars_at(level)))
    figures.put("worth", worth)
    figures.put("points", points)
    figures.put("points in all scorings", points * appraisal.scorings)
    figures.put("points from modules", points - visited)
    figures.put("points unvisited", float(train.value_of_first(train.cars) - visited))
    figures.put("doubled cars", float(doubled))
    figures.put("cars", float(train.cars))
    figures.put("conductor", float(train.conductor))
    figures.put("room ahead", float(train.last_place() - train.conductor))
    figures.put("tile", 0.0 if train.tile == NO_CARD else state.rules.cards[train.tile].value)
    figures.flag("mail car", train.mail != NO_CARD)
    figures.flag("arrived", train.conductor == TILE_PLACE)
    figures.flag("upper", side == 0)


def _describe_route(appraisal: Appraisal, figures: FigureWriter) -> None:
    state, route, at = appraisal.state, appraisal.board.route, appraisal.board.locomotive
    reached, ahead = [0.0] * len(_GIFTS), [0.0] * len(_GIFTS)
    bonuses = bonuses_ahead = points_ahead = 0.0
    nearness = 1.0
    worths: list[float] = []
    for place in range(len(route)):
        city, worth = state.rules.cities[route[place]], bonus_worth(appraisal, route, place)
        if city.bonus is not None:
            times = float(state.payments(appraisal.seat, place))
            gifts = state.gives(appraisal.seat, city.bonus)
            _count_gifts(gifts, times * nearness, reached if place < at else ahead)
        if place < at:
            bonuses += worth
        else:
            bonuses_ahead += worth
            points_ahead += city.points
            worths.append(worth + city.points)
            nearness *= _FADING
    figures.group = "reached"
    figures.put("cities", float(at))
    figures.put("bonuses", bonuses)
    for kind, name in enumerate(_GIFTS):
        figures.put(name, reached[kind])
    figures.group = "ahead"
    figures.put("cities", float(len(route) - at))
    figures.put("bonuses", bonuses_ahead)
    figures.put("points of cities", points_ahead)
    figures.put("worth", worth_ahead(appraisal, route, at))
    for kind, name in enumerate(_GIFTS):
        figures.put(name, ahead[kind])
    for place, name in enumerate(_NEXT_CITIES):
        figures.put(name, worths[place] if place < len(worths) else 0.0)


def _count_gifts(effects: Effects, times: float, counts: list[float]) -> None:
    """In the order of `_GIFTS`."""
    for part in effects.parts:
        if isinstance(part, NewCar):
            counts[0] += times
        elif isinstance(part, Upgrade):
            counts[1] += times * part.steps
        elif isinstance(part, ConductorStep):
            counts[2] += times
        else:
            counts[3 if isinstance(part, LocomotiveStep) else 4] += times
    counts[5] += times * effects.coins
    counts[6] += times * effects.points


def _describe_symbols(appraisal: Appraisal, figures: FigureWriter) -> None:
    state, seat = appraisal.state, appraisal.seat
    for symbol, name in enumerate(SYMBOLS):
        held, each = state.collected(seat, symbol), multiplier(state, seat, symbol, True)
        offered = 0
        for card in state.offer:
            if state.rules.cards[card].symbol == symbol:
                offered = max(offered, state.rules.cards[card].value)
        figures.group = name
        figures.put("held", float(held))
        figures.put("multiplier", float(each))
        figures.put("points", float(held * each))
        figures.put("multiplier by turns", each * appraisal.future)
        figures.put("on offer", float(held * offered))
