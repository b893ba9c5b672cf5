"""What the rules of thumb take things to be worth. A "part" is the appraisal's `unit`."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Final

from conjury.games.first_class.rules.cards import Effects, FirstClassCard
from conjury.games.first_class.rules.parts import LocomotiveStep


@dataclass
class FirstClassWeights:
    """The defaults suit the homemade cards, whose routes seldom repay the turns that they take."""

    part: float = 3.2  # in points, midway through the game
    coin: float = 1.3
    early_coin: float = 1.2  # more, while it has time to work
    thrift: float = 1.0  # the points that a coin must gain, to be spent
    end_card_price: float = 1.0  # scales what the coins for a game-end card are worth
    gamble: float = 1.0  # scales a card whose gift is left to chance
    refusal: float = 3.0  # the points by which a refusal is shunned
    waste: float = 0.0  # those by which a card is shunned if none of it can be used
    start_tile: float = 2.0
    goal_hope: float = 1.0  # scales the chance of meeting a condition
    goal_now: float = 0.0  # how far its reward is judged on the board as it is

    # Game-end cards.
    car_counted: float = 2.0  # a card that later game-end cards may count
    conductor_counted: float = 2.0
    locomotive_counted: float = 2.0
    denial: float = 0.0  # the share of what the card would have paid a rival
    car_share: float = 0.3  # of a player's turns, those that bring such a card
    conductor_share: float = 0.16
    locomotive_share: float = 0.12
    focus: float = 0.0  # more, for every ten points that the player gets for one

    # Trains.
    promise: float = 1.0  # scales what a car will grow to
    reach: float = 0.46  # what time adds to the chance of one more step
    walked: float = 1.0  # a conductor's step, for the cars that are still to come
    mail: float = 9.0

    # Parts to be used later, each in parts.
    later_car: float = 1.0
    later_upgrade: float = 1.0  # of a named value
    later_any_upgrade: float = 1.0
    later_conductor: float = 1.0
    later_locomotive: float = 1.0

    # The route.
    bonus: float = 0.92  # scales what a city's bonus gives
    further_scorings: float = 1.0  # what each scoring after the next counts for
    journey: float = 0.77  # scales all the cities ahead
    near_reach: float = 0.185  # the chance of one more city
    route_reach: float = 0.23  # what time adds to that
    last_turn_reach: float = 0.185  # the same chance, with no turn left
    step_cost: float = 0.0  # in parts
    free_steps: float = 0.0  # how far the steps that bonus cities give are counted on
    stride: float = 0.0  # a step, for the route cards that are still to come
    route_card: float = 3.0  # beyond its cities


SHORT_ROUTES: Final = FirstClassWeights()
# From scripts/fit_first_class.py. Those that it leaves alone were chosen for their scores in play.
CHAINING_ROUTES: Final = FirstClassWeights(
    coin=0.63,
    early_coin=2.78,
    thrift=0.27,
    end_card_price=0.88,
    gamble=0.64,
    refusal=1.27,
    waste=25.0,
    start_tile=7.89,
    goal_hope=1.6,
    goal_now=0.52,
    car_counted=0.64,
    conductor_counted=11.32,
    locomotive_counted=0.88,
    denial=0.28,
    car_share=0.13,
    conductor_share=0.3,
    locomotive_share=0.15,
    focus=0.18,
    promise=0.69,
    reach=0.51,
    walked=0.19,
    mail=21.89,
    later_car=0.44,
    later_upgrade=0.38,
    later_any_upgrade=0.46,
    later_conductor=0.19,
    later_locomotive=0.03,
    bonus=1.27,
    further_scorings=1.43,
    journey=0.7,  # the fit gives 0.95, which loses about 8 points a game to too many routes
    near_reach=0.73,
    route_reach=0.13,
    last_turn_reach=0.3,
    step_cost=0.16,
    free_steps=0.33,
    stride=2.48,
    route_card=1.11,
)


def locomotive_steps(effects: Effects) -> int:
    steps = 0
    for part in effects.parts:
        if isinstance(part, LocomotiveStep):
            steps += 1
    return steps


def weights_for(cards: list[FirstClassCard]) -> FirstClassWeights:
    """Routes chain in a set where some bonus city moves the locomotive on, as in the box."""
    for card in cards:
        for city in card.cities:
            if city.bonus is not None and locomotive_steps(city.bonus) > 0:
                return CHAINING_ROUTES
    return SHORT_ROUTES
