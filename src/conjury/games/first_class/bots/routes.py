"""What cities and the locomotive's steps are worth to an appraisal's seat."""

from __future__ import annotations

from typing import TYPE_CHECKING

from conjury.games.first_class.bots.weights import locomotive_steps
from conjury.games.first_class.rules.board import Board

if TYPE_CHECKING:
    from conjury.games.first_class.bots.appraisal import Appraisal


def city_worth(appraisal: Appraisal, route: list[int], place: int) -> float:
    return appraisal.state.rules.cities[route[place]].points + bonus_worth(appraisal, route, place)


def bonus_worth(appraisal: Appraisal, route: list[int], place: int) -> float:
    """What a city pays in all the scorings that are left."""
    bonus = appraisal.state.rules.cities[route[place]].bonus
    if bonus is None:
        return 0.0
    return appraisal.weights.bonus * appraisal.rough(bonus) * _payments(appraisal, place)


def _payments(appraisal: Appraisal, place: int) -> float:
    times = (
        appraisal.state.payments(appraisal.seat, place) if place < len(appraisal.board.route) else 1
    )
    return times * (1.0 + appraisal.weights.further_scorings * (appraisal.scorings - 1.0))


def worth_ahead(appraisal: Appraisal, route: list[int], locomotive: int) -> float:
    """The cities that the locomotive has yet to reach, as far as it pays to go.

    Bonus cities behind it give steps for nothing, and so does each that it reaches on the way.
    Any other step has a cost, and may never be made.
    """
    weights, free = appraisal.weights, 0.0
    for place in range(locomotive if locomotive < len(route) else 0):
        free += _free_steps(appraisal, route, place)
    best, worth, odds = 0.0, 0.0, weights.journey
    chance = weights.near_reach + weights.route_reach * min(1.0, appraisal.turns / 6.0)
    if appraisal.turns == 0.0:
        chance = weights.last_turn_reach
    chance, cost = min(1.0, chance), weights.step_cost * appraisal.unit
    for place in range(locomotive, len(route)):
        paid = max(0.0, 1.0 - free)
        free = max(0.0, free - 1.0) + _free_steps(appraisal, route, place)
        odds *= 1.0 - paid * (1.0 - chance)
        worth += odds * (city_worth(appraisal, route, place) - paid * cost)
        best = max(best, worth)
    return best


def _free_steps(appraisal: Appraisal, route: list[int], place: int) -> float:
    bonus = appraisal.state.rules.cities[route[place]].bonus
    if bonus is None or appraisal.weights.free_steps == 0.0:
        return 0.0
    return appraisal.weights.free_steps * locomotive_steps(bonus) * _payments(appraisal, place)


def step_worth(appraisal: Appraisal, board: Board) -> float:
    route, at = board.route, board.locomotive
    worth = (
        city_worth(appraisal, route, at)
        + worth_ahead(appraisal, route, at + 1)
        - worth_ahead(appraisal, route, at)
    )
    return worth + appraisal.weights.stride * appraisal.future
