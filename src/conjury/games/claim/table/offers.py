"""What the seat to move may click, what it is told, and which windows pass by themselves."""

from collections.abc import Sequence
from functools import lru_cache

from conjury.engine import Game, Json, Perspective
from conjury.engine.player_names import PlayerNames
from conjury.engine.presenter import Gesture, Offer
from conjury.engine.wording import listed
from conjury.games.claim.core.model import RESULT, TURN
from conjury.games.claim.core.pieces import CARD, FACTION, SEAT
from conjury.games.claim.table import faces
from conjury.games.claim.table.faces import ARTIFACT, short_name, title

STOP_ALWAYS = "stop-always"
_BUTTONS_EACH = 3  # an artifact with more uses than this is aimed by clicking it first

_PROMPTS = {
    "take": "Choose a prize to be your follower.",
    "seer": "Your Seer shows you the top of the deck. Take that card, or a prize.",
    "ball": "The Crystal Ball shows the top of the deck. Choose your follower.",
    "swap": "Choose the prize that your Shapeshifter swaps with. It becomes your card.",
    "horse": "Choose a card from your hand to replace the one that you played.",
    "give": "Choose a card from your hand to score in exchange.",
    "discard": "Choose the card that you give up for the Runestone.",
}
_WINDOWS = {
    "table": "All have played.",
    "result": "The trick is decided.",
    "collecting": "You are collecting.",
    "final": "The factions are about to vote.",
}
_WAITING = {
    "take": "is choosing a prize",
    "seer": "is looking at the top of the deck",
    "ball": "is gazing into the Crystal Ball",
    "swap": "is choosing a prize to swap with",
    "horse": "is replacing a card",
    "give": "is choosing a card to exchange",
    "discard": "is choosing a card to discard",
    "window": "may use an artifact",
}


def mute_pref(artifact: str) -> str:
    return f"mute-{artifact}"


def stops_play(artifact: str) -> bool:
    """Whether a window stops for it. One that is as good on its owner's turn waits for that."""
    when = ARTIFACT[artifact].when
    return when != TURN and not (when & TURN and when & RESULT)


def waiting(view: Json, cast: PlayerNames) -> str:
    seat, kind = view["asked"]["seat"], view["asked"]["kind"]
    if kind == "play":
        return f"It is {cast.whose(seat)} turn to {'play' if view['trick'] else 'lead'}."
    return f"{cast.names[seat]} {_WAITING[kind]}."


def label(move: str, view: Json, cast: PlayerNames) -> str:
    verb, *rest = move.split()
    if verb == "potion":
        return "Turn up a potion"
    if verb == "pass":
        return "Pass"
    if verb == "use":
        return _use_label(rest, cast)
    if rest == ["blind"]:
        return "Take the top card of the deck"
    return f"{'Swap with' if verb == 'swap' else verb.capitalize()} {title(rest[0])}"


def _use_label(words: list[str], cast: PlayerNames) -> str:
    name, takes = short_name(words[0]), ARTIFACT[words[0]].takes
    if takes == SEAT:
        return f"Use the {name} on {cast.whom(int(words[1]))}"
    if takes == FACTION:
        return f"{name}: {faces.FACTION[words[1]].plural}"
    return f"Use the {name} on {title(words[1])}" if takes == CARD else f"Use the {name}"


def offer(seen: Perspective, view: Json, cast: PlayerNames, prefs: frozenset[str]) -> Offer:
    names = [seen.game.move_name(move) for move in seen.legal_moves()]
    uses: dict[str, list[str]] = {}
    gestures = []
    for name in names:
        if name.startswith("use "):
            uses.setdefault(name.split()[1], []).append(name)
        elif name != "pass":
            gestures.append(Gesture(label(name, view, cast), [name], [_thing(name, view)]))
    in_window = "pass" in names
    for artifact, moves in uses.items():
        gestures += _use_gestures(artifact, moves, view, cast)
        if in_window and _has_buttons(artifact, moves):
            gestures += [Gesture(label(move, view, cast), [move]) for move in moves]
    if in_window:
        gestures.append(Gesture("Pass", ["pass"], tone="main"))
    stops = STOP_ALWAYS in prefs or any(stops_play(a) and mute_pref(a) not in prefs for a in uses)
    return Offer(
        _prompt(view, names, uses),
        gestures,
        _reasons(seen, view, {thing for gesture in gestures for thing in gesture.clicks}),
        {f"artifact:{artifact}": _follow_up(artifact) for artifact in uses},
        automatic=["pass"] if in_window and not stops else (),
        decline=["pass"] if in_window else (),
    )


def _has_buttons(artifact: str, moves: list[str]) -> bool:
    return stops_play(artifact) and len(moves) <= _BUTTONS_EACH


def _thing(move: str, view: Json) -> str:
    verb, _, card = move.partition(" ")
    if verb == "potion":
        return "potion"
    if card == "blind":
        return f"deck:{view['deck_top'][0]}"
    if verb in ("take", "swap"):
        return f"deck:{card}" if view["asked"]["kind"] == "ball" else f"prize:{card}"
    return f"table:{card}" if verb == "discard" else f"hand:{card}"


def _use_gestures(artifact: str, moves: list[str], view: Json, cast: PlayerNames) -> list[Gesture]:
    """Click the artifact, then a seat or a card if there is a choice. Factions become buttons."""
    zone = {SEAT: "seat", CARD: "table"}.get(ARTIFACT[artifact].takes) if len(moves) > 1 else None
    return [
        Gesture(
            label(move, view, cast),
            [move],
            [f"artifact:{artifact}", *([f"{zone}:{move.split()[2]}"] if zone else [])],
        )
        for move in moves
    ]


def _follow_up(artifact: str) -> str:
    kind = ARTIFACT[artifact]
    if kind.takes == FACTION:
        return f"Name a faction for the {kind.name}."
    choice = {SEAT: "an opponent", CARD: "a card on the table"}
    return f"{kind.text} Choose {choice[kind.takes]}." if kind.takes in choice else kind.text


def _reasons(seen: Perspective, view: Json, clickable: set[str]) -> dict[str, str]:
    """Why the seat's own things are not lit. Cards are dimmed only when a card is wanted."""
    game = seen.game
    tried = {}
    if view["asked"]["kind"] == "play":
        tried = {f"hand:{card}": f"play {card}" for card in view["hand"]} | {"potion": "potion"}
    if view["asked"]["kind"] in ("play", "window"):
        for artifact in view["artifacts"]:
            tried[f"artifact:{artifact}"] = _any_use(game, artifact)
    barred = {thing: move for thing, move in tried.items() if thing not in clickable}
    world = seen.sample(0)
    return {thing: world.why_not(game.parse_move(move)) for thing, move in barred.items()}


@lru_cache(maxsize=256)
def _any_use(game: Game, artifact: str) -> str:
    names = map(game.move_name, range(game.move_count))
    return next(name for name in names if name.split()[:2] == ["use", artifact])


def _prompt(view: Json, names: Sequence[str], uses: dict[str, list[str]]) -> str:
    kind = view["asked"]["kind"]
    if kind == "play":
        return _turn_prompt(view, names)
    if kind != "window":
        return _PROMPTS[kind]
    moment = _WINDOWS[view["window"]]
    pressing = [artifact for artifact in uses if stops_play(artifact)] or list(uses)
    if not pressing:
        return f"{moment} None of your artifacts fits now."
    names = listed(map(short_name, pressing), "or")
    has_buttons = all(_has_buttons(artifact, uses[artifact]) for artifact in pressing)
    question = f"Use the {names}?" if has_buttons else f"Pick your {names} to use it, or pass."
    return (
        f"{question} {ARTIFACT[pressing[0]].text}" if len(pressing) == 1 else f"{moment} {question}"
    )


def _turn_prompt(view: Json, names: Sequence[str]) -> str:
    played = sum(play["seat"] == view["seat"] for play in view["trick"])
    which = ("Your first card", "Your second card")[played] if view["cards_each"] > 1 else ""
    opening = which or "Your turn"
    if view["led"] is None:
        return f"{opening}: lead any card."
    led, marks = faces.FACTION[view["led"]], view["marks"]
    if marks["free"] or marks["guise"] == led.id:
        return f"{opening}: play any card. It will count as following."
    if any(name.startswith(f"play {led.id}-") for name in names):
        return f"{opening}: follow with one of your {led.plural}."
    return f"{opening}: you hold no {led.plural}, so play any card."
