"""The murder at the table."""

from functools import partial

from conjury.cardfiles.design import Back
from conjury.engine import Json
from conjury.engine.player_names import PlayerNames
from conjury.engine.presenter import Gesture
from conjury.engine.wording import counted, listed
from conjury.games.first_class.modules.murder.events import (
    EVENTS,
    token_words,
    tokens_words,
    verdict,
)
from conjury.games.first_class.modules.murder.rules.evidence import CARD_NAMES, can_move_token
from conjury.games.first_class.modules.murder.rules.state import EVIDENCE, TOKEN, murder_in
from conjury.games.first_class.rules.cards import FirstClassCard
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

_PICTURE = "first-class/modules/murder/card.html"
_DEEDS = {
    "take": "draw a token",
    "give": "plant one of your tokens on another player",
    "destroy": "destroy one of your tokens",
}


def _evidence(card: FirstClassCard, gives: str) -> tuple[str, str]:
    name, text = CARD_NAMES[card.sign], f"Evidence: {_DEEDS[card.sign]}"
    if not card.effects.notation:
        return name, f"{text}."
    return f"{name} with {gives}", f"{text}, then get {gives}."


def _token(card: FirstClassCard, gives: str) -> tuple[str, str]:
    name = token_words(card.value).removeprefix("a ")
    return name, f"Evidence token: it shows {name.removeprefix('token with ')}."


def _prints(view: Json) -> list[int]:
    return [sum(board["suspect"]["tokens"]) for board in view["boards"]]


class MurderTable(ModuleTable):
    lexicon = Lexicon(
        kinds={
            EVIDENCE: KindWords(picture=_PICTURE, describe=_evidence, does_more=True),
            TOKEN: KindWords(
                group="Evidence tokens",
                picture=_PICTURE,
                describe=_token,
                back=lambda card: Back("Evidence", "token-back"),
            ),
        },
        decisions={
            "plant": DecisionWords(
                "planting evidence", "Choose a token to plant on another player.", is_secret=True
            ),
            "destroy": DecisionWords(
                "destroying evidence", "Choose a token to destroy.", is_secret=True
            ),
        },
        final_lines={"murder": "the murder"},
        follow_ups={f"token:{prints}": "On whom do you plant it?" for prints in range(4)},
    )
    events = EVENTS
    aid = "murder_aid"

    def caution(self, options: Json) -> str:
        if options["players"] > 2 or "C" not in options["modules"]:
            return ""
        return (
            "The arrest decides a game of two: whoever goes free wins, whatever the points. "
            "The murder is best with three or four."
        )

    def printed_pieces(self, players: int) -> list[PrintedPiece]:
        role = partial(PrintedPiece, colour=EVIDENCE, back=Back("Role", "fingerprint"))
        guilty = (
            "Tell nobody. After the last scoring, own up and draw two tokens. "
            "If you are not arrested, score 20 points."
        )
        innocent = (
            "Tell nobody. Whoever ends with the most fingerprints is arrested, guilty or not."
        )
        return [
            role(title="Murderer", text=guilty, emblem="dagger"),
            role(title="Innocent", text=innocent, emblem="evidence", copies=players - 1),
        ]

    def label(self, presenter: FirstClassPresenter, move: list[str], cast: PlayerNames) -> str:
        match move:
            case ["plant", seat, prints]:
                return f"Plant {token_words(int(prints))} on {cast.whom(int(seat))}"
            case ["destroy", prints]:
                return f"Destroy {token_words(int(prints))}"
        return ""

    def gestures(self, maker: GestureMaker, move: list[str]) -> list[Gesture]:
        match move:
            case ["plant", seat, prints] if len(maker.view["boards"]) > 2:
                name = " ".join(move)
                return [Gesture(maker.label(name), [name], [f"token:{prints}", f"suspect:{seat}"])]
            case ["plant" | "destroy", *_, prints]:
                return [maker.click(move, f"token:{prints}")]
        return []

    def reasons(self, maker: GestureMaker) -> dict[str, str]:
        seats = range(len(maker.view["boards"])) if maker.kind == "plant" else ()
        return {f"suspect:{seat}": "First choose the token to plant." for seat in seats}

    def explain(self, explainer: MoveExplainer, move: list[str]) -> str:
        """The world is a sample, so only the mover's own tokens may be read."""
        seat, cast = explainer.seat, explainer.cast
        match move:
            case ["take", card] if explainer.table.faces[card].kind == EVIDENCE:
                effects = explainer.effects_of(card)
                gets = explainer.gets(effects) if effects.notation else ""
                return f"{_deed(explainer, explainer.table.faces[card].sign)} {gets}".strip()
            case ["plant" | "destroy", *_]:
                left = counted(sum(murder_in(explainer.after).hands[seat]), "fingerprint")
                who = f"Only {cast.whom(int(move[1]))}" if move[0] == "plant" else "Nobody"
                return f"{explainer.does('are')} left with {left}. {who} will see the token."
        return ""

    def stage(self, view: Json, event: Json, cast: PlayerNames) -> MacroCall:
        asked, suspects = view["asked"], [board["suspect"] for board in view["boards"]]
        if view["murder"]["unmasked"]:
            return "arrest_stage", suspects, view["murder"]["closed"], cast
        if asked and asked["kind"] in ("plant", "destroy") and asked["seat"] == view["seat"]:
            return "evidence_stage", asked["kind"], asked["seat"], suspects, cast
        return ()

    def beside_name(self, board: Json) -> MacroCall:
        return ("evidence_row", board["suspect"]) if board["suspect"] else ()

    def outcome(self, view: Json, cast: PlayerNames) -> str:
        case = view["murder"]
        if not case["closed"]:
            return ""
        decided = verdict(case["murderer"], case["arrested"], _prints(view), cast)
        return f"{cast.does(case['murderer'], 'are')} the murderer. {decided}"

    def result_rows(self, view: Json) -> list[tuple[str, list[str]]]:
        if not view["murder"]["closed"]:
            return []
        cells = [
            f"({prints}, arrested)" if seat == view["murder"]["arrested"] else f"({prints})"
            for seat, prints in enumerate(_prints(view))
        ]
        return [("Fingerprints", cells)]

    def board_text(self, presenter: FirstClassPresenter, board: Json) -> list[str]:
        suspect = board["suspect"]
        if not suspect:
            return []
        if suspect["tokens"] is None:
            planted = listed(map(str, suspect["planted"]))
            known = f" (seen to get {planted})" if planted else ""
            return [f"  evidence: {counted(suspect['count'], 'token')}{known}"]
        role = "the murderer" if suspect["murderer"] else "innocent"
        arrested = ", arrested" if suspect["arrested"] else ""
        return [f"  evidence: {tokens_words(suspect['tokens'])}; {role}{arrested}"]


def _deed(explainer: MoveExplainer, sign: str) -> str:
    if not can_move_token(explainer.before, explainer.seat, sign):
        return "There is no token to move."
    if sign == "take":
        return f"{explainer.does('draw')} a token, which may add to the risk of arrest."
    worst = token_words(murder_in(explainer.before).hands[explainer.seat][-1])
    deed = f"plant {worst} on another player" if sign == "give" else f"destroy {worst}"
    return f"{explainer.cast.who(explainer.seat)} can {deed}."
