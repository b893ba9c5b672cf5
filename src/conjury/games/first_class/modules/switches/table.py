"""Switches and mechanics at the table."""

from conjury.engine import Json
from conjury.engine.narration import EventCatalog
from conjury.engine.player_names import PlayerNames
from conjury.engine.presenter import Gesture
from conjury.engine.wording import counted
from conjury.games.first_class.modules.switches.rules import (
    GAPS,
    MECHANIC,
    SWITCH,
    beside_of,
    reward_of,
    switches_in,
)
from conjury.games.first_class.rules.board import LADDER, place_of
from conjury.games.first_class.rules.cards import FirstClassCard
from conjury.games.first_class.table.explanations import MoveExplainer
from conjury.games.first_class.table.gestures import GestureMaker
from conjury.games.first_class.table.hooks import KindWords, Lexicon, MacroCall, ModuleTable
from conjury.games.first_class.table.presenter import FirstClassPresenter

_PICTURE = "first-class/modules/switches/card.html"

EVENTS = EventCatalog()


@EVENTS.declare("gap", "seat card at", pace=0.5)
def _gap(table: FirstClassPresenter, event: Json, cast: PlayerNames) -> str:
    kind, whose = table.faces[event["card"]].kind, cast.whose(event["seat"])
    if event["at"] is None:
        return f"No gap is left between {whose} trains, so the {kind} has no effect."
    return f"The {kind} goes between {whose} trains, at place {event['at']}."


@EVENTS.declare("mechanic", "seat card at", pace=0.5)
def _mechanic(table: FirstClassPresenter, event: Json, cast: PlayerNames) -> str:
    return f"{cast.does(event['seat'], 'fulfil')} the mechanic at place {event['at']}."


def _describe(card: FirstClassCard, gives: str) -> tuple[str, str]:
    value = LADDER[beside_of(card).level]
    name = f"{card.kind} for cars worth {value}"
    if card.kind == SWITCH:
        return name, (
            f"Switch: it lies between your trains. In each scoring it pays {gives} for the car "
            f"above and again for the one below, if worth {value} or more and reached by its "
            "conductor."
        )
    return name, (
        f"Mechanic: it lies between your trains. Once the cars above and below are both worth "
        f"{value} or more, fulfil it for {gives}."
    )


def _card_in(presenter: FirstClassPresenter, move: list[str], verb: str) -> FirstClassCard | None:
    """The switch or mechanic that a move with this verb names, if it names one."""
    card = presenter.cards.get(move[-1]) if move[0] == verb else None
    return card if card and card.kind in (SWITCH, MECHANIC) else None


class SwitchTable(ModuleTable):
    lexicon = Lexicon(
        kinds={
            kind: KindWords(picture=_PICTURE, describe=_describe, pays=reward_of, does_more=True)
            for kind in (SWITCH, MECHANIC)
        },
        origins={MECHANIC: "The mechanic gives you"},
        extras={MECHANIC: "fulfil a mechanic"},
    )
    events = EVENTS
    aid = "switches_aid"

    def label(self, presenter: FirstClassPresenter, move: list[str], cast: PlayerNames) -> str:
        card = _card_in(presenter, move, "fulfil")
        gives = presenter.in_words(reward_of(card).notation) if card else ""
        return f"Fulfil the mechanic, for {gives}" if card else ""

    def gestures(self, maker: GestureMaker, move: list[str]) -> list[Gesture]:
        if not (card := _card_in(maker.table, move, "fulfil")):
            return []
        number = maker.world.rules.ids.index(card.id)
        place = place_of(switches_in(maker.world).open_gap(maker.seat, number))
        return [maker.click(move, f"gap:{place}", maker.question_if_wasted(card.effects))]

    def reasons(self, maker: GestureMaker) -> dict[str, str]:
        gaps = maker.view["boards"][maker.seat]["gaps"]
        mechanics = [gap for gap in gaps if maker.table.faces[gap["card"]].kind == MECHANIC]
        tried = {f"gap:{gap['place']}": f"fulfil {gap['card']}" for gap in mechanics}
        spent = [f"gap:{gap['place']}" for gap in mechanics if gap["done"]]
        return maker.between_actions(tried) | dict.fromkeys(spent, "A mechanic pays only once.")

    def explain(self, explainer: MoveExplainer, move: list[str]) -> str:
        if card := _card_in(explainer.table, move, "fulfil"):
            return explainer.gets(reward_of(card))
        if not (card := _card_in(explainer.table, move, "take")):
            return ""
        before, seat = explainer.before, explainer.seat
        gap = len(switches_in(before).gaps[seat])
        if gap == GAPS:
            return "No gap is left for it, so it has no effect."
        met = beside_of(card).progress(before, seat)
        cars = ("neither car is", "one car is", "both cars are")[met]
        where = f"It goes to place {place_of(gap)}, where {cars} good enough."
        if card.kind == MECHANIC:
            return f"{where} {explainer.would_give(reward_of(card))}"
        most = counted(2 * card.effects.points, "point")
        return f"{where} It can pay up to {most} in each scoring."

    def between_trains(self, board: Json, own: bool) -> MacroCall:
        return "gaps_row", board["gaps"], own

    def board_text(self, presenter: FirstClassPresenter, board: Json) -> list[str]:
        lines = []
        for gap in board["gaps"]:
            face = presenter.faces[gap["card"]]
            state = "fulfilled" if gap["done"] else f"{sum(gap['met'])} of 2"
            pays = f"{presenter.in_words(face.effects)}{' each' * (face.kind == SWITCH)}"
            lines.append(f"  at place {gap['place']}: {face.name}, paying {pays} ({state})")
        return lines
