"""How an artifact is picked and aimed, and which windows pass by themselves."""

from conjury.engine import Json, Perspective
from conjury.engine.player_names import PlayerNames
from conjury.engine.presenter import Gesture, Offer
from conjury.engine.wording import listed
from conjury.games.claim.expansions.magic.artifacts.artifact import CARD, FACTION, SEAT
from conjury.games.claim.expansions.magic.table.words import ARTIFACT, short_name, use_label
from conjury.games.claim.rules.model import DECIDED, ON_TURN
from conjury.games.claim.table.faces import FaceBook

STOP_ALWAYS = "stop-always"
_BUTTONS_EACH = 3  # an artifact with more uses than this is aimed by clicking it first
_WINDOWS = {
    "table": "All have played.",
    "result": "The trick is decided.",
    "collecting": "You are collecting.",
    "final": "The factions are about to vote.",
}


def mute_pref(artifact: str) -> str:
    return f"mute-{artifact}"


def stops_play(artifact: str) -> bool:
    """Whether a window stops for it. One that is as good on its owner's turn waits for that."""
    when = ARTIFACT[artifact].when
    return when != (ON_TURN,) and not (ON_TURN in when and DECIDED in when)


def with_artifacts(
    offer: Offer,
    faces: FaceBook,
    seen: Perspective,
    view: Json,
    cast: PlayerNames,
    prefs: frozenset[str],
) -> Offer:
    uses: dict[str, list[str]] = {}
    for name in map(seen.game.move_name, seen.legal_moves()):
        if name.startswith("use "):
            uses.setdefault(name.split()[1], []).append(name)
    in_window = view["asked"]["kind"] == "window"
    gestures = list(offer.gestures)
    for artifact, moves in uses.items():
        labels = {move: use_label(faces, move, cast) for move in moves}
        gestures += [Gesture(labels[move], [move], _clicks(move, len(moves) > 1)) for move in moves]
        if in_window and _has_buttons(artifact, moves):
            gestures += [Gesture(labels[move], [move]) for move in moves]
    follow_ups = offer.follow_ups | {f"artifact:{each}": _follow_up(each) for each in uses}
    if not in_window:
        return Offer(offer.prompt, gestures, offer.reasons, follow_ups)
    stops = STOP_ALWAYS in prefs or any(stops_play(a) and mute_pref(a) not in prefs for a in uses)
    return Offer(
        _window_prompt(view, uses),
        [*gestures, Gesture("Pass", ["pass"], tone="main")],
        offer.reasons,
        follow_ups,
        automatic=() if stops else ["pass"],
        decline=["pass"],
    )


def _has_buttons(artifact: str, moves: list[str]) -> bool:
    return stops_play(artifact) and len(moves) <= _BUTTONS_EACH


def _clicks(move: str, has_choice: bool) -> list[str]:
    """The artifact, then a seat or a card if there is a choice. Factions become buttons."""
    _, artifact, *aim = move.split()
    zone = {SEAT: "seat", CARD: "table"}.get(ARTIFACT[artifact].takes) if has_choice else None
    return [f"artifact:{artifact}", *([f"{zone}:{aim[0]}"] if zone else [])]


def _follow_up(artifact: str) -> str:
    kind = ARTIFACT[artifact]
    if kind.takes == FACTION:
        return f"Name a faction for the {kind.name}."
    choice = {SEAT: "an opponent", CARD: "a card on the table"}
    return f"{kind.text} Choose {choice[kind.takes]}." if kind.takes in choice else kind.text


def _window_prompt(view: Json, uses: dict[str, list[str]]) -> str:
    moment = _WINDOWS[view["window"]]
    pressing = [artifact for artifact in uses if stops_play(artifact)] or list(uses)
    if not pressing:
        return f"{moment} None of your artifacts fits now."
    names = listed(map(short_name, pressing), "or")
    has_buttons = all(_has_buttons(artifact, uses[artifact]) for artifact in pressing)
    question = f"Use the {names}?" if has_buttons else f"Pick your {names} to use it, or pass."
    if len(pressing) == 1:
        return f"{question} {ARTIFACT[pressing[0]].text}"
    return f"{moment} {question}"
