"""The bots' sense of modules C, D and E, and the balance report's tables of them."""

import pytest

import conjury
from conjury.engine.core.rng import seeded
from conjury.games.first_class import BOX
from tests.games.first_class.helpers import edited_box, load, table, take


def thumb(state):
    return state.game.move_name(state.game.strategy().rule_of_thumb(state, seeded(0)))


@pytest.mark.parametrize("level", ["easy", "medium"])
def test_a_bot_destroys_its_worst_token(level):
    state = table("evidence-c1a", players=3, modules="C,A", tokens=[0, 3, 1])
    take(state, "evidence-c1a")

    assert state.game.move_name(conjury.bot(level, 1).choose(state.seen_by(0))) == "destroy 3"


@pytest.mark.parametrize("leader", [1, 2])
def test_a_bot_plants_its_worst_token_on_the_leader(leader):
    boards = [{"points": 40 * (seat == leader)} for seat in range(3)]
    state = table("evidence-c1d", players=3, modules="C,A", tokens=[0, 3, 1], boards=boards)

    take(state, "evidence-c1d")

    assert thumb(state) == f"plant {leader} 3"


@pytest.mark.parametrize(
    ("tokens", "murderer", "card"),
    [([3, 2, 1], 0, "evidence-c3a"), ([0, 0, 0], 1, "evidence-c3c")],
)
def test_a_bot_in_danger_destroys_evidence_and_a_safe_one_risks_a_token(tokens, murderer, card):
    cards = ["evidence-c3a", "evidence-c3c"]
    game = edited_box({card: {"copies": 9} for card in cards}, players=3, modules="C,A")

    state = table(*cards * 9, game=game, tokens=tokens, murderer=murderer, round=6)

    assert thumb(state) == f"take 0 {cards.index(card)}"


def test_a_playout_weighs_the_fingerprints_and_the_murderers_reward():
    def chances(tokens, murderer):
        state = table(players=3, modules="C,A", round=6, tokens=tokens, murderer=murderer)
        return state.game.strategy().playout(state, seeded(0))

    guilty_and_clean = chances([0, 0, 0, 3, 3, 3, 2, 2, 2], 0)

    assert guilty_and_clean[0] > 0.6 > 0.1 > guilty_and_clean[1]
    assert sum(guilty_and_clean) == pytest.approx(1)


@pytest.mark.parametrize(("group", "side"), [("passengers", "passenger"), ("luggage", "luggage")])
def test_a_bot_adds_to_the_travellers_that_it_collects(group, side):
    riders = [f"traveller-d2{letter}" for letter in "abcd"]
    me = {"upper": [0] * 5, "lower": [0] * 5, group: riders}
    state = table("traveller-d1f", modules="D,A", me=me)

    take(state, "traveller-d1f")

    assert thumb(state) == side


@pytest.mark.parametrize(("group", "train"), [("passengers", "upper"), ("luggage", "lower")])
def test_a_bot_adds_a_car_where_a_traveller_waits(group, train):
    state = table("car-1d", modules="D,A", me={group: ["traveller-d2a", "traveller-d2b"]})

    take(state, "car-1d")

    assert thumb(state) == f"car {train}"


def test_a_bot_upgrades_the_car_that_a_mechanic_lacks_and_fulfils_it():
    me = {"upper": [7, 4], "lower": [4], "conductors": [2, 0], "gaps": ["mechanic-e3b"]}
    state = table("car-3b", modules="E,A", round=6, me=me)
    state.play("refuse 0 0")

    assert thumb(state) == "upgrade lower 4"
    state.play("upgrade lower 4")
    assert thumb(state) == "fulfil mechanic-e3b"


def test_a_bot_takes_a_switch_that_pays_and_leaves_a_mechanic_out_of_reach():
    me = {"upper": [2], "lower": [2], "conductors": [1, 1]}
    state = table("mechanic-e3a", "switch-e1b", modules="E,A", me=me)

    assert thumb(state) == "take 0 1"


def surveyed(players, modules, seed):
    """For each item of one game's report, how often it was used, and how often it could be."""
    game, rng = load(players, modules), seeded(seed)
    survey, state, moves = BOX.survey(game), game.start(seed), []
    watch = survey.watch(state)
    while not state.is_over():
        moves.append(game.strategy().beginner_move(state, rng))
        if moves[-1] in survey.watched:
            watch.before(state, state.to_move(), moves[-1])
        state.apply(moves[-1])
    watch.finish(state, moves)
    counts = {
        (family.id, item.id): tuple(sum(map(each.count, item.numbers)) for each in lists)
        for lists in [(watch.used, watch.had)]
        for family in survey.families
        for item in family.items
    }
    return state.view(None), [game.move_name(move) for move in moves], counts


def test_the_report_counts_wins_and_arrests_by_role_and_the_sides_chosen():
    view, moves, counts = surveyed(3, "C,D", 2)
    case = view["murder"]

    assert counts["roles", "murderer"] == (case["murderer"] in view["winners"], 1)
    assert counts["arrests", "murderer"] == (case["murderer"] == case["arrested"], 1)
    assert counts["arrests", "innocent"][1] == 2
    assert counts["sides", "luggage"][0] == moves.count("luggage")
    aboard = sum(board["passengers"]["aboard"] for board in view["boards"])
    assert counts["boarding", "passenger"] == (aboard, moves.count("passenger")) > (0, 0)


def test_the_report_counts_the_switches_and_mechanics_that_paid():
    view, _, counts = surveyed(2, "E,A", 2)
    gaps = [gap for board in view["boards"] for gap in board["gaps"]]

    assert gaps
    for gap in gaps:
        if gap["card"].startswith("switch"):
            assert counts["switches", gap["card"]] == (sum(gap["met"]), 2)
        else:
            assert counts["mechanics", gap["card"]] == (gap["done"], 1)
