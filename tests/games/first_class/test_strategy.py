from collections import Counter
from statistics import mean

import pytest

import conjury
from conjury.games.first_class.bots.weights import CHAINING_ROUTES, SHORT_ROUTES
from conjury.testing import play
from tests.games.first_class.helpers import box_table, edited, load, table, take


def choice(state, level, seed=1, **budget):
    move = conjury.bot(level, seed, **budget).choose(state.seen_by(state.to_move()))
    return state.game.move_name(move)


@pytest.mark.parametrize("modules", ["A,B", "A,G", "B,G"])
def test_easy_averages_140_points(modules):
    scores = []
    for seed in range(6):
        state, bot = load(2, modules).start(seed), conjury.bot("easy", seed)
        while not state.is_over():
            state.apply(bot.choose(state.seen_by(state.to_move())))
        scores += state.scores()

    assert mean(scores) >= 140


@pytest.mark.parametrize("level", ["easy", "hard"])
def test_bots_hide_and_pick_at_even_odds(level):
    state = table("magician-1")
    take(state, "magician-1", "give 1")
    hidden = Counter(choice(state, level, seed) for seed in range(200))
    play(state, "hide left")
    picked = Counter(choice(state, level, seed) for seed in range(200))

    assert 75 < hidden["hide left"] < 125
    assert 75 < picked["pick left"] < 125


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_bots_read_the_cards_and_find_a_planted_one(level):
    game = edited({"coins-a1": {"effects": "points 90"}})

    assert choice(table("car-1a", "coins-a1", game=game), level, iterations=20) == "take 0 1"


def test_medium_outscores_easy():
    margins = []
    for seed in range(20):
        state, strong = load().start(seed // 2), seed % 2
        bots = {strong: conjury.bot("medium", seed), 1 - strong: conjury.bot("easy", seed)}
        while not state.is_over():
            state.apply(bots[state.to_move()].choose(state.seen_by(state.to_move())))
        margins.append(state.scores()[strong] - state.scores()[1 - strong])

    assert mean(margins) > 10


def test_easy_refuses_a_goody_that_it_cannot_use():
    state = table("magician-3", round=6, goodies=["goody-locomotive"], me={"locomotive": 3})
    take(state, "magician-3", "keep goody-locomotive")

    assert choice(state, "easy") == "refuse"


def test_the_search_is_offered_a_few_legal_moves():
    state = table(me={"coins": [5, 5, 2]})

    candidates = state.game.strategy().candidates(state)

    assert set(candidates) <= set(state.legal_moves())
    assert 1 <= len(candidates) <= 8 < len(state.legal_moves())


def test_a_bot_lengthens_a_route_that_its_bonus_cities_would_run_off():
    engine = {"route": ["route-1b", "route-2c"], "locomotive": 7}

    with_free_steps = box_table("route-2f", "coins-a2a", round=3, me=engine)
    far_from_the_end = box_table("route-2f", "coins-a2a", round=3, me={**engine, "locomotive": 0})

    assert worth_of_taking(with_free_steps, "route-2f") > 1.5 * worth_of_taking(
        far_from_the_end, "route-2f"
    )
    assert choice(with_free_steps, "medium") == "take 0 0"


def test_easy_refuses_a_card_of_the_box_rather_than_take_it_for_nothing():
    state = box_table("conductor-1b", me={"conductors": [1, 1]})

    chosen = {choice(state, "easy", seed) for seed in range(60)}

    assert "refuse 0 0" in chosen
    assert "take 0 0" not in chosen


def worth_of_taking(state, card):
    return state.game.strategy().appraisal(state, 0).taking(state.game.ids.index(card))


def played_by_medium(state, until):
    bot, moves = conjury.bot("medium", 1), []
    while not until(moves):
        moves.append(state.game.move_name(bot.choose(state.seen_by(state.to_move()))))
        state.play(moves[-1])
    return moves


def test_a_bot_counts_its_bonus_cities_only_after_the_others_have_moved_it_on():
    me = {"route": ["route-2a", "route-1b", "route-1a"], "locomotive": 5}

    moves = played_by_medium(box_table(me=me, scoring=4), lambda moves: "end" in moves)

    assert moves.index("city 4") > moves.index("city 5")


def test_a_bot_keeps_points_per_fulfilled_for_the_last_and_fulfils_the_others_first():
    me = {"upper": [2, 2], "contracts": ["contract-a3a", "contract-a1b"]}

    def fulfilled(**when):
        moves = played_by_medium(box_table(me=me, **when), lambda moves: "end" in moves)
        return [move.split()[1] for move in moves if move.startswith("fulfil")]

    assert "contract-a3a" not in fulfilled(scoring=4)
    assert fulfilled(scoring=6) == ["contract-a1b", "contract-a3a"]


def test_only_a_set_whose_routes_chain_gets_the_weights_for_that():
    assert load().strategy().weights is SHORT_ROUTES
    assert load(edition="box").strategy().weights is CHAINING_ROUTES
