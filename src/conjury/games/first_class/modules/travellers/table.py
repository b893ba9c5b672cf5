"""Passengers and luggage at the table."""

from conjury.engine import Json
from conjury.engine.narration import EventCatalog
from conjury.engine.player_names import PlayerNames
from conjury.engine.presenter import Gesture
from conjury.engine.wording import counted, listed
from conjury.games.first_class.modules.travellers.rules import (
    GROUPS,
    POINTS_PER_LUGGAGE,
    SIDES,
    TRAVELLER,
    ChooseSide,
    fare,
    travellers_in,
)
from conjury.games.first_class.rules.board import MOST_CARS, TRAINS
from conjury.games.first_class.rules.cards import FirstClassCard
from conjury.games.first_class.table.explanations import MoveExplainer
from conjury.games.first_class.table.gestures import GestureMaker
from conjury.games.first_class.table.hooks import (
    Badge,
    DecisionWords,
    KindWords,
    Lexicon,
    MacroCall,
    ModuleTable,
)
from conjury.games.first_class.table.presenter import FirstClassPresenter

_ONE = {"passenger": "a passenger", "luggage": "a piece of luggage"}
_RATES = {
    "passenger": "1 coin for each passenger on board",
    "luggage": f"{POINTS_PER_LUGGAGE} points for each piece on board",
}
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")

EVENTS = EventCatalog()


@EVENTS.declare("board", "seat side train place", pace=0.5)
def _board(table: FirstClassPresenter, event: Json, cast: PlayerNames) -> str:
    boards = "A passenger boards" if event["side"] == "passenger" else "Luggage is loaded into"
    return f"{boards} {cast.whose(event['seat'])} {event['train']} train."


@EVENTS.declare("wait", "seat side card", pace=0.5)
def _wait(table: FirstClassPresenter, event: Json, cast: PlayerNames) -> str:
    train = f"{cast.whose(event['seat'])} {TRAINS[SIDES.index(event['side'])]} train"
    return f"{_ONE[event['side']].capitalize()} finds no free car in {train}, and waits."


@EVENTS.declare("fare", "seat side number effects")
def _fare(table: FirstClassPresenter, event: Json, cast: PlayerNames) -> str:
    which = f"{_ORDINALS[event['number'] - 1]} {_ONE[event['side']].removeprefix('a ')}"
    whose = cast.whose(event["seat"], opening=True)
    return f"{whose} {which} pays {table.in_words(event['effects'])}."


def _describe(card: FirstClassCard, gives: str) -> tuple[str, str]:
    name = f"traveller card with {listed(map(_ONE.__getitem__, card.sides), 'or')}"
    return name, f"Traveller: {gives}."


def _side(side: str, gives: str) -> str:
    return f"{_ONE[side]}, for {_RATES[side]}{f', plus {gives}' if gives else ''}"


class TravellerTable(ModuleTable):
    lexicon = Lexicon(
        kinds={
            TRAVELLER: KindWords(
                picture="first-class/modules/travellers/card.html", describe=_describe, side=_side
            )
        },
        decisions={
            "side": DecisionWords(
                "choosing between a passenger and luggage", "Choose a side of the card."
            )
        },
        origins={"passenger": "The passenger gives you", "luggage": "The luggage gives you"},
    )
    events = EVENTS
    aid = "travellers_aid"

    def label(self, presenter: FirstClassPresenter, move: list[str], cast: PlayerNames) -> str:
        return f"Choose the {move[0]}" if move[0] in SIDES else ""

    def gestures(self, maker: GestureMaker, move: list[str]) -> list[Gesture]:
        return [maker.click(move, f"side:{move[0]}")] if move[0] in SIDES else []

    def explain(self, explainer: MoveExplainer, move: list[str]) -> str:
        rules, decision = explainer.before.rules, explainer.before.decision
        if move[0] == "take" and explainer.table.faces[move[1]].kind == TRAVELLER:
            card = rules.cards[rules.ids.index(move[1])]
            return " ".join(f"As {_ONE[n]}: {_outlook(explainer, card, n)}" for n in card.sides)
        if isinstance(decision, ChooseSide):
            return _outlook(explainer, rules.cards[decision.card], move[0])
        return ""

    def stage(self, view: Json, event: Json, cast: PlayerNames) -> MacroCall:
        card = view["traveller"]
        if not card or view["asked"]["seat"] != view["seat"]:
            return ()
        return "side_stage", card["sides"]

    def car_badges(self, board: Json, side: int) -> list[Badge]:
        riders, waiting = board[GROUPS[side]]["aboard"], board[GROUPS[side]]["waiting"]
        if not riders and not waiting:
            return []
        one, icon = _ONE[SIDES[side]], GROUPS[side]
        words = [f"with {one}"] * riders + [f"for which {one} waits"] * len(waiting)
        return [Badge(car, icon, "", each, "") for car, each in enumerate(words[:MOST_CARS])]

    def text(self, presenter: FirstClassPresenter, view: Json, cast: PlayerNames) -> list[str]:
        lines = []
        for each in view["traveller"]["sides"] if view["traveller"] else []:
            when = f"after {counted(each['wait'], 'more car')}" if each["wait"] else "now"
            pays = f"pay {presenter.in_words(each['pay'])} {when}"
            fate = "never find a car" if each["wait"] is None else pays
            lines.append(f"The {each['side']} would {fate}.")
        return lines

    def board_text(self, presenter: FirstClassPresenter, board: Json) -> list[str]:
        counts = [
            f"{group}: {board[group]['aboard']} on board"
            + (f", {len(board[group]['waiting'])} waiting" if board[group]["waiting"] else "")
            for group in GROUPS
        ]
        return [f"  {'; '.join(counts)}"]


def _outlook(explainer: MoveExplainer, card: FirstClassCard, name: str) -> str:
    side, state = SIDES.index(name), explainer.before
    number = len(travellers_in(state).queue(explainer.seat, side)) + 1
    lacking = number - state.boards[explainer.seat].train(side).cars
    if lacking <= 0:
        return explainer.gets(fare(card, side, number))
    if number > MOST_CARS:
        return f"The {TRAINS[side]} train will never have a car for it."
    pay = explainer.table.in_words(fare(card, side, number).notation)
    return f"It waits for {counted(lacking, f'more {TRAINS[side]} car')}, and then pays {pay}."
