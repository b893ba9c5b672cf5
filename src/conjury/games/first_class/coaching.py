"""What the coach needs to know of First Class."""

from collections.abc import Sequence
from math import exp, sqrt

from conjury.engine import Event, Game, Json, Rng, State
from conjury.engine.coaching import Coaching
from conjury.engine.core.rng import seeded
from conjury.engine.player_names import PlayerNames
from conjury.engine.presenter import Presenter
from conjury.engine.wording import counted
from conjury.games.first_class.core.actions import Action
from conjury.games.first_class.core.cards import SYMBOLS
from conjury.games.first_class.core.state import ROUNDS, FirstClassState
from conjury.games.first_class.table.faces import Face, gathered, in_words
from conjury.games.first_class.table.presenter import FirstClassPresenter

# A playout's final lead counts as 73% of a win if it is this many points, times the root of the
# turns that were left: real players stray from the playouts a little in each of their turns.
STRAYING = 5.0
_SCORING_TURNS = 0.1  # what the last scoring leaves to decide
_TURNS_A_ROUND = 3

_GUESS = "A pure guess: either hand is as good as the other."
_FIXED = {
    "give": "That player hides the Goody, and you then pick a hand.",
    "hide": _GUESS,
    "pick": _GUESS,
    "cash": "A coin is also worth 1 point at the end, if you keep it.",
    "spend": "The coin is gone, and you then choose where its action goes.",
    "accept": "You carry out the Goody's action.",
    "keep": "You alone get it.",
    "share": "You get it first, and then everyone else does.",
    "drop": "Nobody gets it.",
    "celebrity": "The first car there without a celebrity scores double from now on.",
    "postcard": "That city pays twice in every scoring.",
}
_WORTH_TELLING = ("points", "coins", "complete")


def judge(seat: int, root: State, leaf: State, rewards: list[float]) -> list[float] | None:
    """Playouts run to the end, which foretells a game far better than weighing the boards."""
    if not leaf.is_over():
        return None
    scores, scale = leaf.scores(), STRAYING * sqrt(turns_left(root))
    odds = [exp((score - max(scores)) / scale) for score in scores]
    whole = sum(odds)
    return [each / whole for each in odds]


def turns_left(state: State) -> float:
    """For each player."""
    assert isinstance(state, FirstClassState)
    later = _TURNS_A_ROUND * (ROUNDS - state.round)
    now = 0 if state.phase == "scoring" else _TURNS_A_ROUND - state.turns_done / len(state.boards)
    return max(_SCORING_TURNS, later + now)


def least_loss(game: Game) -> float:
    """Within a round all playouts go much the same way, so their quirks do not average out."""
    return 0.08


def steady_move(state: State, rng: Rng) -> int:
    return state.game.strategy().rule_of_thumb(state, rng)


def situation(presenter: Presenter, view: Json, cast: PlayerNames) -> str:
    if view["phase"] == "draft":
        return "Before round 1"
    if view["phase"] == "scoring":
        return f"Scoring after round {view['round']}"
    return f"Round {view['round']}, turn {view['turns_done'] // len(view['boards']) + 1}"


def explain(
    presenter: Presenter, worlds: Sequence[State], moves: Sequence[str], cast: PlayerNames
) -> str:
    assert isinstance(presenter, FirstClassPresenter)
    world, seat = worlds[0], worlds[0].to_move()
    assert isinstance(world, FirstClassState)
    assert seat is not None
    view, before = world.view(seat), _train_points(world, seat)
    events: list[Event] = []
    for move in moves:
        world.play(move, lambda event, _: events.append(event))
    match moves[-1].split():
        case ["take", "tile"]:
            return "You take no card this turn, and start the next round."
        case ["take", row, slot]:
            reduced = any(event.kind == "take" and event.data["reduced"] for event in events)
            face = presenter.faces[view["display"][int(row)][int(slot)]]
            gain = _card_words(face, before, _after_the_action(world, seat))
            return gain + " A Baddy takes one part of it." * reduced
        case ["refuse", *card]:
            return (
                f"You upgrade any one car instead{', and the card goes to your pile' * bool(card)}."
            )
        case ["end"] if view["phase"] == "scoring":
            return f"Your trains score {counted(before, 'point')}."
        case ["end"]:
            return "You keep your coins and contracts for later."
        case ["done"]:
            return f"You go without {in_words(gathered(view['action']['parts']))}."
        case ["draft", card]:
            face = presenter.faces[card]
            return f"It stays secret, and pays at the end for the {face.symbol} cards you take."
        case ["endcard", card]:
            face = presenter.faces[card]
            worth = face.value * world.collected(seat, SYMBOLS.index(face.symbol))
            bonus = f", and you get {in_words(face.effects)} now" if face.effects else ""
            return f"Your pile makes it worth {counted(worth, 'point')} so far{bonus}."
        case ["mail", card]:
            effects = presenter.faces[card].effects
            return f"You get {in_words(effects)} now." if effects else "It has no bonus."
        case ["fulfil", card]:
            return f"You get {in_words(presenter.faces[card].effects)} now."
        case ["city", _]:
            return "Every bonus city that you have reached pays once. Only the order is yours."
        case [verb, *_] if verb in _FIXED:
            return _FIXED[verb]
    told = [presenter.narrate(e.seen_by(None), cast) for e in events if e.kind in _WORTH_TELLING]
    built = _building(
        moves[-1], world.view(seat)["boards"][seat], before, _train_points(world, seat)
    )
    return " ".join(filter(None, [built, *told[:2]]))


def _train_points(world: FirstClassState, seat: int) -> int:
    return world.train_points(seat, 0) + world.train_points(seat, 1)


def _after_the_action(world: FirstClassState, seat: int) -> int:
    """The trains' points once the rules of thumb have carried out the action at hand."""
    rng = seeded(0)
    while isinstance(world.decision, Action) and world.to_move() == seat:
        world.advance(steady_move(world, rng))
    return _train_points(world, seat)


def _card_words(face: Face, before: int, after: int) -> str:
    if face.condition:
        return f"Once you have that, you can fulfil it for {in_words(face.effects)}."
    if face.stops or not face.effects:
        return face.text
    counts = f", and it counts as a {face.symbol} card at the end" if face.symbol else ""
    if after > before:
        return f"It can raise your trains from {before} to {after} in each scoring{counts}."
    return f"You get {in_words(face.effects)}{counts}."


def _building(move: str, board: Json, before: int, after: int) -> str:
    """What a car, an upgrade or a step leaves on the board."""
    verb, *rest = move.split()
    if verb == "locomotive":
        bonus = board["route"][board["locomotive"] - 1]["bonus"]
        return f"That city gives {in_words(bonus)} in every scoring." if bonus else ""
    if after > before:
        return f"Your trains are then worth {after} in each scoring, up from {before}."
    if verb == "car":
        cars = board["trains"][rest[0] == "lower"]["cars"]
        return f"That train then has {counted(len(cars), 'car')} to upgrade and walk through."
    if verb == "upgrade":
        return "That car scores once the conductor has reached it."
    if verb == "conductor":
        return "The cars that it reaches will score once they are upgraded."
    return "It changes your board."


COACHING = Coaching(
    judge=judge,
    steady_move=steady_move,
    explain=explain,
    least_loss=least_loss,
    situation=situation,
)
