"""Celebrities and postcards at the table."""

from conjury.engine import Json
from conjury.engine.narration import EventCatalog
from conjury.engine.player_names import PlayerNames
from conjury.engine.presenter import Gesture
from conjury.games.first_class.rules.board import TRAINS, place_of
from conjury.games.first_class.table.explanations import MoveExplainer
from conjury.games.first_class.table.gestures import GestureMaker
from conjury.games.first_class.table.hooks import (
    Badge,
    EffectWords,
    KindWords,
    Lexicon,
    ModuleTable,
)
from conjury.games.first_class.table.presenter import FirstClassPresenter

EVENTS = EventCatalog()


@EVENTS.declare("celebrity", "seat train place", pace=0.5)
def _celebrity(table: FirstClassPresenter, event: Json, cast: PlayerNames) -> str:
    return f"A celebrity boards {cast.whose(event['seat'])} {event['train']} train."


@EVENTS.declare("postcard", "seat city", pace=0.5)
def _postcard(table: FirstClassPresenter, event: Json, cast: PlayerNames) -> str:
    return f"{cast.does(event['seat'], 'send')} a postcard from city {event['city']}."


class CelebrityTable(ModuleTable):
    lexicon = Lexicon(
        kinds={"postcard": KindWords(noun="postcard")},
        effects={
            "celebrity": EffectWords(
                phrase="a celebrity, who doubles a car",
                name="celebrity",
                aid="A celebrity doubles a car",
            ),
            "postcard": EffectWords(
                phrase="a postcard, which doubles a bonus city",
                name="postcard",
                aid="A postcard doubles a bonus city",
            ),
        },
        targets={"celebrity": "a car for the celebrity", "postcard": "a city for the postcard"},
    )
    events = EVENTS

    def label(self, presenter: FirstClassPresenter, move: list[str], cast: PlayerNames) -> str:
        match move:
            case ["celebrity", train]:
                return f"Seat the celebrity in the {train} train"
            case ["postcard", city]:
                return f"Put the postcard on city {city}"
        return ""

    def gestures(self, maker: GestureMaker, move: list[str]) -> list[Gesture]:
        match move:
            case ["celebrity", train]:
                riders = maker.view["boards"][maker.seat]["celebrities"][TRAINS.index(train)]
                return [maker.click(move, f"place:{train}:{place_of(riders)}")]
            case ["postcard", city]:
                return [maker.click(move, f"city:{city}")]
        return []

    def explain(self, explainer: MoveExplainer, move: list[str]) -> str:
        return {
            "celebrity": "The first car there without a celebrity scores double from now on.",
            "postcard": "Once it is reached, that city pays twice in every scoring.",
        }.get(move[0], "")

    def car_badges(self, board: Json, side: int) -> list[Badge]:
        cars = range(board["celebrities"][side])
        return [Badge(car, "celebrity", "×2", "doubled by a celebrity") for car in cars]

    def city_badges(self, board: Json) -> list[Badge]:
        cities = board["postcards"]
        return [Badge(city - 1, "postcard", "×2", "twice for its postcard") for city in cities]
