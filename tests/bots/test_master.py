"""`master`: which model plays, its search, and what the games describe to it."""

import pickle
from itertools import combinations

import numpy as np
import pytest

import conjury
from conjury.bots import PlaysAsHard, master_note
from conjury.bots.core.halving import Halving
from conjury.bots.master.judge import Subject
from conjury.bots.master.shelf import shipped_judge, shipped_models
from conjury.engine.catalog import find_box
from conjury.engine.core.assessor import STEPS_A_UNIT, FigureWriter, ObservingAssessor
from conjury.engine.core.rng import seeded
from conjury.games.claim.mixes import FACTIONS, random_mix
from tests.bots.models import late_error, shipped_file


def set_ups():
    for players in (2, 5, 8):
        yield "wands", {"players": players}
        yield "wands", {"players": players, "edition": "revised"}
    for number, pair in enumerate(combinations("ABCDEG", 2)):
        yield "first-class", {"players": 2 + number % 3, "modules": pair, "edition": "box"}
    yield "first-class", {}
    yield "claim", {}
    for seed in range(6):
        players = 2 + seed % 3
        mix = random_mix(players, seeded(seed))
        yield "claim", {"players": players, "factions": mix, "artifacts": seed < 3}


def moves_of(level, game, **settings):
    state, bot, moves = game.start(1), conjury.bot(level, 1, iterations=8, **settings), []
    while (seat := state.to_move()) is not None:
        moves.append(bot.choose(state.seen_by(seat)))
        state.apply(moves[-1])
    return moves


@pytest.mark.parametrize(("name", "options"), list(set_ups()), ids=str)
def test_a_shipped_model_fits_and_no_move_depends_on_a_hidden_card(name, options):
    game = conjury.load(name, **options)
    state, rng, compared = game.start(5), seeded(5), 0
    assert master_note(game) == ""

    while (seat := state.to_move()) is not None:
        if len(state.legal_moves()) > 1 and (not compared or rng.fraction() < 0.03):
            found = [
                conjury.bot("master", 1, iterations=4).search(each.seen_by(seat))
                for each in (state, state.sample(seat, compared))
            ]
            assert found[0] == found[1]
            assert found[0].move in state.legal_moves()
            assert all(0 <= value <= 1 for value in found[0].values.values())
            compared += 1
        state.apply(state.random_move(rng))


def test_each_shipped_model_of_claim_has_met_every_faction():
    for model in shipped_models("claim"):
        assert {f"factions={faction.id}" for faction in FACTIONS} <= set(model.header.traits)


def test_of_two_models_that_fit_the_more_specialised_plays():
    assert shipped_judge(conjury.load("wands")).policy is not None
    assert shipped_judge(conjury.load("wands", players=3)).policy is None


@pytest.mark.parametrize(
    ("options", "file"),
    [
        ({"artifacts": False}, "plain-duel.npz"),
        ({"artifacts": True}, "claim-duel.npz"),
        ({"players": 3}, "claim.npz"),
        ({"players": 4}, "claim-four.npz"),
        ({"players": 4, "artifacts": False}, "plain-four.npz"),
    ],
)
def test_each_way_to_play_claim_gets_the_model_that_was_made_for_it(options, file):
    game = conjury.load("claim", **options)
    seen = game.start(1).seen_by(game.start(1).to_move())

    found = [
        conjury.bot("master", 1, iterations=8, model=model).search(seen)
        for model in (None, shipped_file("claim").with_name(file))
    ]

    assert found[0] == found[1]
    assert found[0].values


def test_the_shipped_models_are_small_and_each_names_the_command_that_made_it():
    files = [file for name in conjury.game_names() for file in shipped_file(name).parent.iterdir()]

    assert sum(file.stat().st_size for file in files) < 5_000_000
    for name in conjury.game_names():
        for model in shipped_models(name):
            assert model.header.command.startswith(f"conjury train {name} ")


@pytest.mark.parametrize("name", conjury.game_names())
def test_a_shipped_model_foretells_the_winner_far_better_than_a_coin(name):
    judge = shipped_judge(conjury.load(name))

    assert late_error(judge, 12 if name == "first-class" else 40) < 0.17  # a coin's is 0.25


def edited(column, text):
    rows = [dict(row) for row in find_box("wands").shipped_cards()]
    rows[0][column] = text
    return conjury.load("wands", cards=rows)


@pytest.mark.parametrize(
    ("game", "reason"),
    [
        (conjury.load("wands", life=5), "its model was trained with life 10, not 5."),
        (edited("copies", "7"), "its model was trained on other cards."),
    ],
)
def test_with_no_model_that_fits_master_says_so_and_plays_exactly_as_hard(game, reason):
    with pytest.warns(PlaysAsHard, match=reason):
        moves = moves_of("master", game)

    assert moves == moves_of("hard", game)
    assert master_note(game) == f"Master plays as hard here, since {reason}"


def test_a_cards_flavour_makes_no_difference_to_the_model():
    assert master_note(edited("flavour", "It stings.")) == ""


def test_naming_the_default_edition_makes_no_difference_to_the_model():
    named = conjury.load("first-class", edition="homemade")

    assert sorted(Subject(named).traits) == sorted(Subject(conjury.load("first-class")).traits)


def test_master_does_not_play_as_hard_where_a_model_fits():
    game = conjury.load("first-class")
    seen = game.start(1).seen_by(game.start(1).to_move())

    master, hard = (conjury.bot(level, 1, iterations=8) for level in ("master", "hard"))

    assert master.search(seen).values != hard.search(seen).values


def test_the_search_halves_its_field_and_keeps_to_its_iterations():
    state, rng = conjury.load("first-class").start(1), seeded(1)
    while state.view(None)["asked"]["kind"] != "turn":
        state.apply(state.random_move(rng))

    found = conjury.bot("master", 1, iterations=96).search(state.seen_by(state.to_move()))

    visits = sorted(count for count in found.visits.values() if count)
    assert 90 <= sum(visits) <= 98
    assert found.visits[found.move] == visits[-1] == visits[-2] > 4 * visits[0]


def test_the_search_stops_early_once_the_other_moves_are_surely_worse():
    arrange = {"first": 0, "life": [2, 1], "hands": [["zap", "insight"], ["meteor"]]}
    state = conjury.load("wands").start(1, arrange)

    found = conjury.bot("master", 1, iterations=100_000).search(state.seen_by(0))

    assert (state.game.move_name(found.move), found.value) == ("play zap 1", 1.0)
    assert 16 <= found.visits[found.move] < 500


@pytest.mark.parametrize(("bonus", "ranked"), [(0.04, [1, 2]), (0.06, [2, 1])])
def test_a_bonus_counts_once_for_each_visit_and_only_in_the_ranking(bonus, ranked):
    tally = Halving([1, 2], {2: bonus})
    tally.visits.update({1: 10, 2: 10})
    tally.rewards.update({1: 5.5, 2: 5.0})

    assert tally.ranked([1, 2]) == ranked
    assert tally.rewards == {1: 5.5, 2: 5.0}


def test_the_search_makes_the_move_that_a_great_bonus_favours(monkeypatch):
    game = conjury.load("wands")
    state = game.start(1, {"first": 0, "life": [2, 1], "hands": [["zap", "insight"], ["meteor"]]})
    insight = game.parse_move("play insight")

    class Partial(ObservingAssessor):
        def bonuses(self, state, moves):
            return {insight: 1.0}

    judge = shipped_judge(game)
    monkeypatch.setattr(judge, "assessor", Partial(game, judge.assessor.observer))
    found = conjury.bot("master", 1, iterations=200).search(state.seen_by(0))

    assert found.move == insight
    assert found.value < max(found.values.values()) == 1.0


@pytest.mark.parametrize("players", [2, 3, 4])
def test_in_claim_for_four_alone_the_card_that_looks_best_has_the_largest_bonus(players):
    game = conjury.load("claim", players=players, artifacts=False)
    state, assessor = game.start(1), Subject(game).assessor

    bonuses = assessor.bonuses(state, assessor.candidates(state))

    favourite = game.strategy().rule_of_thumb(state, seeded(1))
    assert max(bonuses, key=bonuses.get, default=None) == (favourite if players == 4 else None)


def test_the_search_ends_when_its_clock_says_so():
    state = conjury.load("wands").start(1)
    bot, ticks = conjury.bot("master", 1, seconds=5), iter(range(50))
    bot.clock = lambda: next(ticks)

    assert bot.choose(state.seen_by(state.to_move())) in state.legal_moves()
    assert next(ticks) < 10


def test_a_master_that_has_played_can_still_be_sent_to_another_process():
    state = conjury.load("claim").start(1)
    bot = conjury.bot("master", 1, iterations=8, model=shipped_file("claim"))
    seen = state.seen_by(state.to_move())
    bot.choose(seen)

    assert pickle.loads(pickle.dumps(bot)).search(seen) == bot.search(seen)


def test_figures_are_named_on_one_pass_and_written_on_another_within_16_bits():
    def write(figures):
        figures.put("lead", -2.5)
        figures.group = "train"
        figures.flag("arrived", True)
        figures.put("points", 1e9)
        return figures

    assert write(FigureWriter()).names == ["lead", "train: arrived", "train: points"]
    cells = np.frombuffer(write(FigureWriter(3)).cells, "<i2")
    assert cells.tolist() == [-2.5 * STEPS_A_UNIT, STEPS_A_UNIT, 32767]
