"""The Magician at the table."""

from collections.abc import Mapping

from conjury.cardfiles.design import Back
from conjury.engine import Json
from conjury.engine.player_names import PlayerNames
from conjury.engine.presenter import Gesture, Shortcut
from conjury.engine.wording import listed
from conjury.games.first_class.modules.magician.events import EVENTS
from conjury.games.first_class.modules.magician.rules.goodies import Receive
from conjury.games.first_class.modules.magician.rules.state import PENALTY, USES, magician_in
from conjury.games.first_class.rules.board import TILE_PLACE, TRAINS
from conjury.games.first_class.rules.cards import SYMBOLS, FirstClassCard
from conjury.games.first_class.rules.state import FirstClassState
from conjury.games.first_class.table.explanations import MoveExplainer
from conjury.games.first_class.table.gestures import GestureMaker
from conjury.games.first_class.table.hooks import (
    DecisionWords,
    KindWords,
    Lexicon,
    MacroCall,
    ModuleTable,
    PrintedPiece,
)
from conjury.games.first_class.table.presenter import FirstClassPresenter
from conjury.games.first_class.table.usable import is_useful

_PICTURE = "first-class/modules/magician/card.html"
_GROUP = "Goodies and Baddies"
_CHOICE = ("give", "hide", "pick")  # as events and as decisions


def _magician(card: FirstClassCard, gives: str) -> tuple[str, str]:
    return "Magician", (
        "Magician: Another player hides a Goody in one hand and a Baddy in the other, and you "
        "pick. In round 6, or with no Baddy left in the pile, you get the Goodies for certain."
    )


def _goody(card: FirstClassCard, gives: str) -> tuple[str, str]:
    return f"Goody with {gives}", f"Goody: {gives}."


def _baddy(card: FirstClassCard, gives: str) -> tuple[str, str]:
    symbol = SYMBOLS[card.symbol]
    return f"Baddy against {symbol} cards", (
        f"Baddy: its taker gets {gives}. Everyone else's next {symbol} card is reduced by 1, "
        f"or they pay {PENALTY} points at the end."
    )


def _baddy_back(card: FirstClassCard) -> Back:
    """The symbol on top of the pile is there for all to see."""
    symbol = SYMBOLS[card.symbol]
    return Back("Baddy", f"{symbol} cross", f"against {symbol} cards")


_CHOICE_CARDS = {
    "goody": "Draw three Goodies. Keep one, share one and drop one.",
    "baddy": "Take the top Baddy, carry it out, and put your marker on it.",
}


class MagicianTable(ModuleTable):
    lexicon = Lexicon(
        kinds={
            "magician": KindWords(noun="Magician", picture=_PICTURE, describe=_magician),
            "goody": KindWords(
                group=_GROUP, describe=_goody, back=lambda card: Back("Goody", "goody")
            ),
            "baddy": KindWords(group=_GROUP, picture=_PICTURE, describe=_baddy, back=_baddy_back),
        },
        decisions={
            "give": DecisionWords(
                "handing over the Choice cards", "Who shall hide the Choice cards?"
            ),
            "hide": DecisionWords(
                "hiding the Goody", "Hide the Goody in one hand. The Baddy goes in the other."
            ),
            "pick": DecisionWords(
                "picking a hand", "Pick a hand. One holds the Goody, the other the Baddy."
            ),
            "goodies": DecisionWords("sharing out the Goodies", like_a_turn=True),
            "goody": DecisionWords("deciding on a Goody"),
        },
        origins={"goody": "The Goody gives you", "baddy": "The Baddy gives you"},
        final_lines={"baddies": "Baddies"},
        reducer="Baddy",
    )
    events = EVENTS
    shortcuts = (
        Shortcut(
            "hide",
            "Hide the Magician's cards at random",
            "Nobody has to wait for another player to hide the Goody in one hand.",
        ),
    )
    aid = "magician_aid"

    def prompt(self, presenter: FirstClassPresenter, view: Json, verbs: list[str]) -> str:
        match view["asked"]["kind"]:
            case "goodies":
                uses = [f"{use} one" for use in USES if use in verbs]
                return f"Goodies! {listed(uses).capitalize()}."
            case "goody":
                gives = presenter.in_words(presenter.faces[view["trick"]["current"]].effects)
                return f"Accept {gives}, or refuse the Goody and upgrade any car."
        return ""

    def label(self, presenter: FirstClassPresenter, move: list[str], cast: PlayerNames) -> str:
        match move:
            case ["give", seat]:
                return f"Give the Choice cards to {cast.whom(int(seat))}"
            case ["hide", hand]:
                return f"Hide the Goody in the {hand} hand"
            case ["pick", hand]:
                return f"Pick the {hand} hand"
            case [use, card] if use in USES:
                return f"{use.capitalize()} the {presenter.faces[card].name}"
            case ["accept"]:
                return "Accept the Goody"
            case ["refuse"]:
                return "Refuse it for an upgrade"
        return ""

    def gestures(self, maker: GestureMaker, move: list[str]) -> list[Gesture]:
        match move:
            case ["give", seat]:
                return [maker.click(move, f"seat:{seat}")]
            case ["hide" | "pick", hand]:
                return [maker.click(move, f"hand:{hand}")]
            case [use, card] if use in USES:
                return [maker.click(move, f"{use}:{card}")]
            case ["accept"]:
                return [
                    Gesture(maker.label("accept"), move, tone="main"),
                    maker.click(move, "goody"),
                ]
            case ["refuse"]:
                return [Gesture(maker.label("refuse"), move)]
        return []

    def reasons(self, maker: GestureMaker) -> dict[str, str]:
        if maker.kind != Receive.kind:
            return {}
        places = [f"place:{train}:{n + 1}" for train in TRAINS for n in range(TILE_PLACE)]
        return dict.fromkeys(places, "First accept the Goody, or refuse it for an upgrade.")

    def automatic(self, world: FirstClassState, seat: int) -> list[str]:
        """A Goody that includes the upgrade is accepted, and one that is useless is refused."""
        if not isinstance(world.decision, Receive):
            return []
        effects = world.gives(seat, world.rules.cards[magician_in(world).current].effects)
        if any(part.notation() == "upgrade any" for part in effects.parts):
            return ["accept"]
        return [] if is_useful(world, seat, effects) else ["refuse"]

    def explain(self, explainer: MoveExplainer, move: list[str]) -> str:
        before, module = explainer.before, magician_in(explainer.before)
        match move:
            case ["take", card] if explainer.table.faces[card].kind == "magician":
                if module.has_choice(before):
                    return "It brings three Goodies or a Baddy, at even odds."
                return "It brings three Goodies for certain."
            case ["give", _]:
                return f"That player hides the Goody. {explainer.does('pick')} a hand next."
            case ["hide" | "pick", _]:
                return "A pure guess: either hand is as good as the other."
            case ["keep" | "share" as use, card]:
                others = "Nobody else gets it" if use == "keep" else "Everyone else gets it too"
                return f"{explainer.would_give(explainer.effects_of(card))} {others}."
            case ["drop", _]:
                return "Nobody gets it."
            case ["accept"]:
                return explainer.gets(before.rules.cards[module.current].effects)
            case ["refuse"]:
                return explainer.upgrade_instead()
        return ""

    def stage(self, view: Json, event: Json, cast: PlayerNames) -> MacroCall:
        trick, asked = view["trick"], view["asked"]
        if not trick:
            return ()
        if event["kind"] in _CHOICE or (asked and asked["kind"] in _CHOICE):
            return "choice_stage", trick, event if event["kind"] == "pick" else None, cast
        if trick["goodies"]:
            return "goodies_stage", trick, cast
        return ("baddy_stage", trick, cast) if trick["baddy"] else ()

    def market(self, view: Json, seat: int, cast: PlayerNames) -> MacroCall:
        return "baddies_box", view["baddies"], view["baddy_pile"], seat, cast

    def reduced_symbols(self, presenter: FirstClassPresenter, view: Json, seat: int) -> list[str]:
        threats = (baddy for baddy in view["baddies"] if seat not in baddy["markers"])
        return [presenter.faces[baddy["card"]].symbol for baddy in threats]

    def lay_open(self, views: Mapping[int | None, Json]) -> Json:
        trick = views[None]["trick"]
        return {"trick": views[trick["hider"]]["trick"]} if trick else {}

    def text(self, presenter: FirstClassPresenter, view: Json, cast: PlayerNames) -> list[str]:
        lines = [
            f"{presenter.faces[baddy['card']].name}, marked by {cast.several(baddy['markers'])}"
            for baddy in view["baddies"]
        ]
        if symbol := view["baddy_pile"]["symbol"]:
            lines.append(f"The next Baddy is against {symbol} cards.")
        for goody in view["trick"]["goodies"] if view["trick"] else []:
            lines.append(
                f"{presenter.faces[goody['card']].name}: {goody['use'] or 'still to settle'}"
            )
        return lines

    def printed_pieces(self, players: int) -> list[PrintedPiece]:
        back = Back("Choice", "magician")
        return [
            PrintedPiece(
                title=f"Choice: {kind.capitalize()}", text=text, colour=kind, emblem=kind, back=back
            )
            for kind, text in _CHOICE_CARDS.items()
        ]
