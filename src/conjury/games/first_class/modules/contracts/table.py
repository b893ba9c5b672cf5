"""Contracts at the table."""

from conjury.engine import Json
from conjury.engine.narration import EventCatalog
from conjury.engine.player_names import PlayerNames
from conjury.engine.presenter import Gesture
from conjury.games.first_class.modules.contracts.rules.conditions import Always
from conjury.games.first_class.modules.contracts.rules.hooks import CONTRACT, counts_fulfilled
from conjury.games.first_class.rules.cards import FirstClassCard
from conjury.games.first_class.table.explanations import MoveExplainer
from conjury.games.first_class.table.gestures import GestureMaker
from conjury.games.first_class.table.hooks import (
    KindWords,
    Lexicon,
    MacroCall,
    ModuleTable,
    TallyWords,
)
from conjury.games.first_class.table.presenter import FirstClassPresenter

_PICTURE = "first-class/modules/contracts/card.html"

EVENTS = EventCatalog()
EVENTS.declare_silent("contract", "seat card")


@EVENTS.declare("fulfil", "seat card", pace=0.5)
def _fulfil(table: FirstClassPresenter, event: Json, cast: PlayerNames) -> str:
    return f"{cast.does(event['seat'], 'fulfil')} the {table.faces[event['card']].name}."


def _describe(card: FirstClassCard, gives: str) -> tuple[str, str]:
    assert card.condition is not None
    if counts_fulfilled(card.effects):
        gives += ", this one included"
    if isinstance(card.condition, Always):
        return "contract with no condition", f"Contract: fulfil it when you like, for {gives}."
    needs = card.condition.words()
    return f"contract for {needs}", f"Contract: once you have {needs}, fulfil it for {gives}."


def _contract_in(presenter: FirstClassPresenter, move: list[str], verb: str) -> str:
    """The contract that a move with this verb names, if it names one."""
    face = presenter.faces.get(move[-1]) if move[0] == verb else None
    return move[-1] if face and face.kind == CONTRACT else ""


class ContractTable(ModuleTable):
    lexicon = Lexicon(
        kinds={
            CONTRACT: KindWords(
                noun="contract", picture=_PICTURE, describe=_describe, does_more=True
            )
        },
        tallies={"fulfilled": TallyWords("fulfilled contract", "fulfilled contracts")},
        origins={"contract": "The contract gives you"},
        extras={"fulfil": "fulfil a contract"},
    )
    events = EVENTS
    aid = "contracts_aid"

    def label(self, presenter: FirstClassPresenter, move: list[str], cast: PlayerNames) -> str:
        card = _contract_in(presenter, move, "fulfil")
        return f"Fulfil the {presenter.faces[card].name}" if card else ""

    def gestures(self, maker: GestureMaker, move: list[str]) -> list[Gesture]:
        if not (card := _contract_in(maker.table, move, "fulfil")):
            return []
        question = maker.question_if_wasted(maker.effects_of(card))
        return [maker.click(move, f"contract:{card}", question)]

    def reasons(self, maker: GestureMaker) -> dict[str, str]:
        cards = [contract["card"] for contract in maker.view["boards"][maker.seat]["contracts"]]
        return maker.between_actions({f"contract:{card}": f"fulfil {card}" for card in cards})

    def explain(self, explainer: MoveExplainer, move: list[str]) -> str:
        if card := _contract_in(explainer.table, move, "take"):
            reward = explainer.would_give(explainer.effects_of(card))
            return f"It can be fulfilled once its condition is met. {reward}"
        card = _contract_in(explainer.table, move, "fulfil")
        return explainer.gets(explainer.effects_of(card)) if card else ""

    def desk(self, board: Json, own: bool, about: bool) -> MacroCall:
        return "contracts_box", board["contracts"], own, about

    def rival(self, board: Json) -> MacroCall:
        return "contracts_shelf", board["contracts"], False

    def board_text(self, presenter: FirstClassPresenter, board: Json) -> list[str]:
        return [
            f"  {presenter.faces[each['card']].text} ({each['have']} of {each['need']})"
            for each in board["contracts"]
        ]
