"""Whatever a hint says of a move is what playing that move does."""

import json
import re
from collections import Counter
from pathlib import Path

import pytest

import conjury
from conjury.coach.move_words import MoveWords
from conjury.engine.core.rng import seeded
from conjury.engine.player_names import PlayerNames
from conjury.games.first_class import BOX
from conjury.games.first_class.coaching import explain
from conjury.games.first_class.modules.switches.rules import reward_of
from conjury.games.first_class.rules.actions import begin
from conjury.games.first_class.rules.moves import REFUSE, TAKE_TILE
from conjury.testing import choices, play
from tests.games.first_class.helpers import NAMES, edited, load, table, take

CASE = Path(__file__).parents[2] / "fixtures" / "first-class" / "hint_promises_cars.json"
FULL = [0] * 8

# By kind of event: the words that promise it, and how many events each stands for.
PROMISES = {
    "car": [(r"(\d+) new car", 1)],
    "upgrade": [
        (r"(\d+) upgrades (?:of|from)", 1),
        (r"(?<!\d upgrades from )\b()\d+ to \d+", 1),
        (r"an() upgrade of", 1),
    ],
    "conductor": [
        (r"(\d+) conductor step", 1),
        (r"(\d+) steps? for the", 1),
        (r"(\d+) steps? for each", 2),
    ],
    "locomotive": [(r"(\d+) locomotive step", 1)],
    "endcard": [(r"a() game-end card from", 1)],
    "celebrity": [(r"a() celebrity", 1)],
    "postcard": [(r"a() postcard", 1)],
    "coins": [(r"(\d+) coin", 1)],
    "points": [(r"(\d+) point", 1)],
}
PAYMENTS = ("coins", "points")


def things_in(words):
    found = Counter()
    for kind, patterns in PROMISES.items():
        for pattern, each in patterns:
            found[kind] += each * sum(int(number or 1) for number in re.findall(pattern, words))
    assert +found or words == "nothing", words
    return +found


def things_told(events):
    found = Counter(event.kind for event in events if event.kind in PROMISES.keys() - PAYMENTS)
    for event in events:
        if event.kind == "coins":
            found.update(
                coins=event.data["coins"] - event.data["spare"], points=event.data["spare"]
            )
        elif event.kind == "points" and event.data["source"] != "race":
            found["points"] += event.data["points"]
    return +found


def played(state, moves):
    """The state after the moves, and the events of the last."""
    state, events = state.clone(), []
    for move in moves:
        events = play(state, move)
    return state, events


def endings(state, events, seat):
    """Each way for the seat to play out the action at hand and its bonuses, giving nothing up."""
    todo, seen = [(state, events)], set()
    while todo:
        state, events = todo.pop()
        if state.to_move() != seat or state.decision.kind not in ("action", "mail"):
            yield state, events
            continue
        for move in set(map(state.game.move_name, state.legal_moves())) - {"done"}:
            after, told = played(state, [move])
            key = json.dumps(after.view(seat)), len(events + told)
            if key not in seen:
                seen.add(key)
                todo.append((after, events + told))


def of_one_action(events, bonus):
    """The events of a card's bonus, or else those before the first bonus."""
    actions = {None: []}
    for event in events:
        if event.kind == "bonus":
            actions[event.data["card"]] = []
        elif event.kind in ("turn", "gift", "accept", "decline"):
            if any(actions.values()):
                break
        else:
            list(actions.values())[-1].append(event)
    return actions.get(bonus, [])


def trains(state, seat):
    return sum(train["worth"] for train in state.view(seat)["boards"][seat]["trains"])


def check(state, moves, line):
    """Plays the moves, and returns the sorts of claim in the line that this has borne out."""
    seat, (verb, *rest) = state.to_move(), moves[-1].split()
    after, events = played(state, moves)
    if sides := re.findall(r"As a (?:piece of )?(\w+): (.*?)(?= As a |$)", line):
        return set().union(*(check(after, [side], said) for side, said in sides))
    if verb in ("keep", "share"):
        after, events = played(after, ["accept"])
    if verb == "take" and after.decision.kind in ("plant", "destroy"):
        after, events = played(after, [max(choices(after))])
    board, kinds = after.view(seat)["boards"][seat], [event.kind for event in events]
    bonus = rest[0] if verb in ("mail", "endcard") else None

    def outcomes():
        return [things_told(of_one_action(told, bonus)) for _, told in endings(after, events, seat)]

    def gets(words):
        if verb in ("car", "upgrade", "conductor", "locomotive"):  # a bonus that follows at once
            return any(things_in(words) == {"coins": e.data.get("coins")} for e in events)
        return any(things_in(words) <= outcome for outcome in outcomes())

    def cannot_use(words):
        promised = things_in(re.search(r"You get (.*?)\.", line)[1])
        most = max(
            sum(n for kind, n in each.items() if kind not in PAYMENTS) for each in outcomes()
        )
        return most == sum(n for kind, n in promised.items() if kind not in PAYMENTS)

    def would_give(words):
        """A contract and a city pay later, so the same effects are tried on a card taken now."""
        if verb in ("keep", "share"):
            return gets(words)
        rules = after.rules
        if verb == "take":
            card = rules.cards[rules.ids.index(board["pile"][-1])]
            effects = reward_of(card) if card.kind == "mechanic" else card.effects
        else:
            effects = rules.cities[after.boards[seat].route[board["locomotive"] - 1]].bonus
        trial, told = after.clone(), []
        trial.steps, trial.decision, trial.bonuses = [], None, []
        trial.listener = lambda event, _: told.append(event)
        begin(trial, seat, effects, "card")
        trial.proceed()
        ways = endings(trial.clone(), told, seat)
        return any(things_in(words) <= things_told(of_one_action(way, None)) for _, way in ways)

    claims = {
        r"(?:You get|its bonus can give you) (.*?)\.": gets,
        r"You cannot use (.*?)\.": cannot_use,
        r"it would give you (.*?)\.": would_give,
        r"raise your trains from (\d+) to (\d+)": lambda old, new: (
            int(old) == trains(state, seat)
            and any(trains(end, seat) == int(new) for end, _ in endings(after, events, seat))
        ),
        r"then worth (\d+) in each scoring, up from (\d+)": lambda new, old: (
            (int(old), int(new)) == (trains(state, seat), trains(after, seat))
        ),
        r"Your trains score (\d+)": lambda points: (
            int(points) == events[0].data["upper"] + events[0].data["lower"]
        ),
        r"then has (\d+) car": lambda cars: (
            int(cars) == len(board["trains"][rest[0] == "lower"]["cars"])
        ),
        r"end the turn with (\d+) coin": lambda coins: int(coins) == sum(board["coins"]),
        r"makes it worth (\d+) point": lambda points: (
            int(points)
            == sum(board["final"].values())
            - sum(played(state, moves[:-1])[0].view(seat)["boards"][seat]["final"].values())
            - things_told(events)["coins"]
        ),
        r"counts as a (\w+) card": lambda kind: (
            board["collected"][kind] == state.view(seat)["boards"][seat]["collected"][kind] + 1
        ),
        r"go without (.*?)\.": lambda words: "unused" in kinds,
        r"You upgrade any one car": lambda: after.view(seat)["action"]["parts"] == ["upgrade any"],
        r"No car is left": lambda: "unused" in kinds,
        r"reduces it to": lambda: events[0].data["reduced"],
        r"That city pays nothing": lambda: "points" not in kinds,
        r"That city pays once": lambda: "points" in kinds,
        r"starts the next round": lambda: after.round < 6,
        r"Goodies for certain": lambda: "goodies" in kinds,
        r"at even odds": lambda: after.decision.kind == "give",
        r"pays in every scoring": lambda: board["route"][board["locomotive"] - 1]["pays"] > 0,
        r"left with (\d+) fingerprint": lambda n: int(n) == sum(board["suspect"]["tokens"]),
        r"can (?:plant|destroy) a token with (\d)": lambda n: events[0].secret["prints"] == int(n),
        r"It waits for": lambda: "wait" in kinds,
        r"It goes to place (\d), where": lambda place: board["gaps"][-1]["place"] == int(place),
        r"pays twice": lambda: board["route"][int(rest[0]) - 1]["pays"] == 2,
    }
    found = {pattern: match for pattern in claims if (match := re.search(pattern, line))}
    for pattern, match in found.items():
        assert claims[pattern](*match.groups()), (moves, line, pattern)
    return set(found)


def hints(state):
    """What would be said of each move, and not only of the best. One refusal stands for all."""
    seat = state.to_move()
    words = MoveWords(state.seen_by(seat), PlayerNames(NAMES, seat))
    presenter = BOX.presenter(state.game)
    moves = [move for move in state.legal_moves() if not REFUSE <= move < TAKE_TILE]
    moves += [move for move in state.legal_moves() if move not in moves][:1]
    for gesture in map(words.completed, moves):
        line = explain(presenter, [state.sample(seat, 0)], gesture.moves, PlayerNames(NAMES, seat))
        yield gesture.moves, line


def line_for(state, move):
    words = MoveWords(state.seen_by(0), PlayerNames(NAMES, 0))
    return words.line(words.made([move]))


def play_on(state, seed, every=1):
    """Rules of thumb play the game out, with a check of all that could be hinted on the way."""
    rng, borne_out, ply = seeded(seed), set(), 0
    while not state.is_over():
        if (ply := ply + 1) % every == 0 or state.decision.kind != "turn":
            for moves, line in hints(state):
                borne_out |= check(state, moves, line)
        state.apply(state.game.strategy().beginner_move(state, rng))
    return borne_out


def test_every_hint_is_true_in_a_game_whose_trains_are_nearly_full():
    record = json.loads(CASE.read_text("utf-8"))
    state = conjury.load("first-class", **record["options"]).start(record["seed"])
    play(state, *record["moves"])

    assert r"You cannot use (.*?)\." in play_on(state, 0)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("players", "modules", "edition"),
    [
        (2, "A,G", "homemade"),
        (2, "A,B", "box"),
        (2, "A,G", "box"),
        (3, "B,G", "box"),
        (2, "C,D", "box"),
        (2, "D,E", "box"),
    ],
)
def test_every_hint_is_true_in_whole_games(players, modules, edition):
    state = load(players, modules, edition).start(players)

    assert len(play_on(state, players, every=5)) >= 10


@pytest.mark.parametrize(
    ("effects", "me", "said"),
    [
        ("car 3", {"upper": FULL, "lower": FULL}, "You get nothing. You cannot use 3 new cars."),
        (
            "car 3",
            {"upper": FULL, "lower": FULL[1:]},
            "You get 1 new car. You cannot use 2 new cars.",
        ),
        ("upgrade 1; upgrade 0", {}, "You get upgrades from 0 to 1 and 1 to 2."),
        (
            "locomotive 2",
            {"locomotive": 2},
            "You get 1 locomotive step. You cannot use 1 locomotive step.",
        ),
        ("upgrade 7 or car 2", {}, "You get 2 new cars."),
        ("coins 3", {"coins": [5, 5, 1]}, "You get 1 coin and 2 points."),
        ("points 2 per coins", {"pile": ["coins-g1"]}, "You get 4 points."),
        ("postcard", {}, "You get nothing. You cannot use a postcard, which doubles a bonus city."),
    ],
)
def test_a_card_promises_only_what_can_be_used(effects, me, said):
    state = table("car-1a", game=edited({"car-1a": {"effects": effects, "kind": "coins"}}), me=me)

    assert line_for(state, "take 0 0") == said
    check(state, ["take 0 0"], said)


def test_a_reduced_card_promises_one_part_less():
    state = table("car-1a", baddies_out=["baddy-car-a"], markers=[[1]])

    assert line_for(state, "take 0 0").startswith(
        "You get 1 new car. A Baddy reduces it to 1 new car."
    )


def test_a_refusal_promises_no_upgrade_to_trains_of_twelves():
    state = table(me={"upper": [12], "lower": [12]})

    assert line_for(state, "refuse 0 0").startswith("No car is left to upgrade")


def test_a_mail_car_promises_only_the_steps_that_the_route_has_left():
    state = table("car-1a", me={"upper": [0] * 4, "locomotive": 2})
    take(state, "car-1a", "car upper")

    said = line_for(state, "mail mail-locomotive")

    assert said == "After this action, its bonus can give you 1 locomotive step."


def test_the_tile_promises_no_seventh_round():
    assert "next round" not in line_for(table(round=6), "take tile")
