"""What the coach needs to know of Claim."""

from collections.abc import Sequence

from conjury.engine import Event, Game, Json, State
from conjury.engine.coaching import Coaching
from conjury.engine.core.rng import seeded
from conjury.engine.player_names import PlayerNames
from conjury.engine.presenter import Presenter
from conjury.engine.wording import listed
from conjury.games.claim.core.game import Claim
from conjury.games.claim.core.model import RECRUIT
from conjury.games.claim.core.state import ClaimState
from conjury.games.claim.table.faces import ARTIFACT, FACTION, face_of, signed, title

# Real players stray from the playouts, whose verdicts are therefore too sure. The prospects' odds
# are raised to the first, and each trick left in phase 2 turns the second into a toss-up.
SHARPNESS = 0.7
STRAYING = 0.012
# While artifacts are held, a seat's playouts flatter it: it should doubt its wins the more.
STRAYING_FROM_A_WIN, STRAYING_FROM_A_LOSS = 0.024, 0.006

_LIKELY = 0.65
_ODDS = (
    (0.97, "You should win the trick"),
    (_LIKELY, "You will probably win the trick"),
    (0.35, "You have about an even chance to win the trick"),
    (0.03, "You will probably lose the trick"),
    (0.0, "You give up the trick"),
)


def partners(game: Game) -> int:
    assert isinstance(game, Claim)
    return game.players // game.sides


def judge(seat: int, root: State, leaf: State, rewards: list[float]) -> list[float]:
    """A playout of phase 1 stops as phase 2 begins, and is paid each side's prospects."""
    assert isinstance(root, ClaimState)
    if leaf.is_over():
        tricks = int(max(player.held.size for player in root.seats))
        with_artifacts = STRAYING_FROM_A_WIN if seat in leaf.winners else STRAYING_FROM_A_LOSS
        straying = with_artifacts if root.artifacts_held else STRAYING
        doubt = min(0.5, straying * max(0, tricks - 1))
        odds = [share + doubt * (1 / len(rewards) - share) for share in leaf.returns()]
    else:
        odds = [reward**SHARPNESS for reward in rewards]
    whole = sum(odds) / partners(root.game)
    return [each / whole for each in odds]


def situation(presenter: Presenter, view: Json, cast: PlayerNames) -> str:
    words = [f"Phase {view['phase']}, trick {view['trick_number']}"]
    if view["prizes"]:
        words.append(f"for {listed(map(title, view['prizes']))}")
    if view["trick"]:
        words.append(f"after {listed(title(play['card']) for play in view['trick'])}")
    return ", ".join(words)


def explain(
    presenter: Presenter, worlds: Sequence[State], moves: Sequence[str], cast: PlayerNames
) -> str:
    view = worlds[0].view(worlds[0].to_move())
    match moves[0].split():
        case ["use", artifact, *_]:
            return ARTIFACT[artifact].text
        case ["pass"]:
            return "You keep your artifacts for later."
        case ["potion"]:
            low, high = min(view["potions_unseen"]), max(view["potions_unseen"])
            amount = signed(low) if low == high else f"between {signed(low)} and {signed(high)}"
            return f"It changes the rank of the card that you then play, by {amount}."
        case ["take", "blind"]:
            return "That card joins your hand for phase 2, and nobody else sees it."
        case ["take", card]:
            power = FACTION[face_of(card).faction].text
            return f"It joins your hand for phase 2, and says: “{power}”"
        case ["give", card]:
            return f"It is scored for you, and counts for the {_kin(card)}' vote."
        case ["discard", card]:
            return f"It leaves the game, and no longer counts for the {_kin(card)}' vote."
    return _forecast(worlds, moves[0], view)


def _kin(card: str) -> str:
    return FACTION[face_of(card).faction].plural


def _forecast(worlds: Sequence[State], move: str, view: Json) -> str:
    """How the trick tends to go, if everyone plays on by the rules of thumb."""
    seat = view["seat"]
    sides = [player["side"] for player in view["seats"]]
    tricks = [_rest_of_trick(world, move) for world in worlds]
    winners = [event["seat"] for trick in tricks for event in trick if event["kind"] == "won"]
    won = sum(sides[winner] == sides[seat] for winner in winners) / max(1, len(winners))
    odds = next(words for least, words in _ODDS if won >= least)
    if won >= _LIKELY and winners.count(seat) < len(winners) / 2:
        return "It leaves the trick to your partner, who will probably win it."

    def usual(kind: str) -> bool:
        own = [[e for e in trick if (e["kind"], e.get("seat")) == (kind, seat)] for trick in tricks]
        return sum(map(bool, own)) > len(tricks) / 2

    swaps = move.startswith("play shapeshifter") and view["phase"] == RECRUIT and usual("swap")
    sentences = [
        "It swaps with a prize, which is then your card." * swaps,
        f"{odds}{_stake(view, won, swaps or 'swap' in move)}.",
        "The win earns you a potion." * usual("brew"),
        "Your Druid then becomes a Bear: +3 on your next card." * usual("bear"),
        "" if view["phase"] == RECRUIT else _votes_won(worlds, view),
    ]
    return " ".join(filter(None, sentences))


def _votes_won(worlds: Sequence[State], before: Json) -> str:
    """The factions that come over to the mover's side in most of the worlds, or leave it."""
    side = before["seats"][before["seat"]]["side"]
    after = [world.view(None)["votes"] for world in worlds]
    turned: dict[bool, list[str]] = {True: [], False: []}
    for faction, voted in before["votes"].items():
        ours = voted == side
        if sum((votes[faction] == side) != ours for votes in after) >= _LIKELY * len(after):
            turned[ours].append(FACTION[faction].plural)
    if turned[False]:
        return f"That puts you ahead with the {listed(turned[False])}."
    return f"That costs you your lead with the {listed(turned[True])}." if turned[True] else ""


def _stake(view: Json, won: float, swaps: bool) -> str:
    prizes = view["prizes"]
    if view["phase"] != RECRUIT or not prizes or swaps:
        return ""
    if len(prizes) > 1:
        return ", for first pick of the prizes" if won >= 0.35 else ""
    if won >= 0.35:
        return f", and with it {title(prizes[0])}"
    return f", so you draw a follower from the deck instead of {title(prizes[0])}"


def _rest_of_trick(world: State, move: str) -> list[Json]:
    events: list[Event] = []
    strategy, rng = world.game.strategy(), seeded(0)
    number = world.game.parse_move(move)
    while True:
        world.apply(number, lambda event, _: events.append(event))
        if world.is_over() or any(event.kind == "trick" for event in events):
            return [event.seen_by(None) for event in events]
        number = strategy.rule_of_thumb(world, rng)


COACHING = Coaching(judge=judge, partners=partners, explain=explain, situation=situation)
