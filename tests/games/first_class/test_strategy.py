from collections import Counter
from statistics import mean

import pytest

import conjury
from conjury.testing import play
from tests.games.first_class.helpers import edited, load, table, take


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
