"""The fitted rules of thumb, the prospects, and the lessons that fit them."""

import pytest

import conjury
from conjury.engine import State
from conjury.engine.core.rng import seeded
from conjury.games.claim.core.advice import features, fitted
from conjury.games.claim.core.advice.lessons import Lessons
from conjury.games.claim.core.advice.prospects import prospects
from conjury.games.claim.core.advice.scales import Scales, read_table
from conjury.games.claim.mixes import CLAIM
from conjury.testing import choices
from tests.games.claim.helpers import battle, claim


def move_of(level: str, state: State, seed: int = 0) -> str:
    bot = conjury.bot(level, seed=seed, iterations=40)
    return state.game.move_name(bot.choose(state.seen_by(state.to_move())))


@pytest.mark.parametrize("table", [fitted.DUEL, fitted.CROWD], ids=["duel", "crowd"])
def test_the_tables_have_a_line_for_every_feature(table):
    assert len(table.strip().splitlines()) == 1 + features.WIDTH


def test_every_artifact_has_a_feature():
    assert features.ARTIFACT + len(conjury.load("claim").artifacts) <= features.WIDTH


def test_a_faction_that_was_never_fitted_gets_the_usual_weights():
    assert read_table(fitted.DUEL, ["elf"]) == read_table(fitted.DUEL, ["any"])


@pytest.mark.parametrize(
    ("prize", "card"), [("doppelganger-9", "knight-8"), ("goblin-0", "knight-2")]
)
def test_medium_wins_a_good_prize_and_ducks_a_bad_one(prize, card):
    state = claim("knight-5 dwarf-1", "knight-2 knight-8", deck=prize)
    state.play("play knight-5")

    assert move_of("medium", state) == f"play {card}"


def test_easy_varies_its_cards_but_wastes_no_artifact():
    state = claim("knight-5 goblin-1 dwarf-4", "knight-2 knight-8 undead-1", artifacts=("sword",))

    moves = {move_of("easy", state, seed) for seed in range(30)}

    assert len(moves) > 1
    assert "use sword" in choices(state) - moves


def test_higher_followers_have_the_better_prospects():
    state = battle(
        "knight-9 undead-9 goblin-9 doppelganger-8", "knight-2 undead-1 goblin-0 goblin-1"
    )
    judge = state.game.strategy().judge

    ours, theirs = prospects(judge, Scales(read_table(fitted.DUEL, judge.factions)), state)

    assert ours > 0.7
    assert ours + theirs == pytest.approx(1)


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
@pytest.mark.parametrize(("players", "moves"), [(2, 3), (3, 40)])
def test_a_move_does_not_change_when_only_hidden_cards_do(level, players, moves):
    game = conjury.load(
        "claim", players=players, factions=CLAIM[: 2 * players + 1], artifacts=False
    )
    state, rng = game.start(1), seeded(1)
    while moves > 0 or len(state.current_moves()) == 1:
        state.apply(rng.pick(state.current_moves()))
        moves -= 1

    assert move_of(level, state) == move_of(level, state.sample(state.to_move(), 7))


def test_lessons_teach_that_high_followers_are_good():
    game = conjury.load("claim", factions=CLAIM[:5], artifacts=False)
    lessons = Lessons(game.strategy(), [0.0] * (5 * features.WIDTH), seeded(0))

    for seed in range(15):
        lessons.learn_from(game.start(seed))

    assert sum(lessons.scales.slopes[features.HEIGHTS :: features.WIDTH]) > 0
