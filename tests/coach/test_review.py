"""Reviews: what is called a mistake, and how a result is accounted for."""

import json
from dataclasses import replace

import pytest

import conjury
from conjury import coach
from conjury.coach import playouts, reviewing
from conjury.coach.review_job import is_beyond_noise
from conjury.engine.core.deadline import Deadline
from conjury.engine.core.rng import seeded
from conjury.engine.errors import RecordError
from conjury.engine.intervals import SampleMean
from conjury.engine.match import resignation
from conjury.engine.player_names import PlayerNames
from tests.coach.positions import NAMES, bots_play, close_vote, last_blow, open_ending, thrown_away
from tests.games.wands.wider import RESTLESS

EFFORT = 0.1


@pytest.fixture(scope="module")
def found():
    return coach.review(thrown_away(), effort=EFFORT)


def test_throwing_away_a_win_is_a_blunder_with_the_better_move(found):
    (mistake,) = found.mistakes

    assert (mistake.ply, mistake.seat, mistake.grade) == (0, 0, "blunder")
    assert (mistake.label, mistake.better_label) == ("Sacrifice 1 life", "Cast Zap at Bo")
    assert mistake.better_chance == 1
    assert mistake.loss == pytest.approx(1 - mistake.chance)
    assert mistake.when == "With 2 life against 1"


def test_the_graph_runs_from_the_deal_to_the_result(found):
    assert [point.ply for point in found.points] == [0, 1, 2]
    assert found.points[0].chances[0] == 1
    assert found.points[-1].chances == (0, 1)


def test_another_try_is_answered(found):
    retry = found.mistakes[0].retry

    assert retry(["play zap 1"]) == (True, "That is the better move. It wins over 99% of the time.")
    assert retry(["sacrifice"])[1].startswith("That is the move from the game.")
    assert not retry(["sacrifice"])[0]
    assert retry(["play meteor 1"]) == (False, "That move was not open to you here.")


def test_start_play_and_luck_add_up_to_the_result(found):
    ada, bo = found.accounts

    assert ada.own_play < -0.25 < 0.25 < bo.others_play
    assert [(account.mistakes, account.decisions) for account in found.accounts] == [(1, 1), (0, 0)]
    for account in found.accounts:
        *parts, end = account.in_percent()
        assert sum(parts) == end == 100 * account.seat


def test_a_win_that_was_dealt_is_luck():
    found = coach.review(last_blow("play zap 1").record(NAMES), effort=EFFORT)

    assert not found.mistakes
    assert found.verdict(0, PlayerNames(found.names)) == "Ada's win came almost wholly from luck."


@pytest.mark.parametrize(
    ("play", "said"),
    [
        (-0.9, "Your loss came from the play, in spite of the luck."),
        (-0.49, "Your loss came almost wholly from the play."),
        (-0.4, "Your loss came mostly from the play: about 80% play and 20% luck."),
        (-0.25, "Your loss came from both: about 50% play and 50% luck."),
        (0.2, "Your loss came from luck, in spite of the play."),
    ],
)
def test_the_verdict_weighs_play_against_luck(found, play, said):
    account = replace(found.accounts[0], own_play=play, others_play=0, luck=-0.5 - play, margin=0.1)

    assert replace(found, accounts=(account,)).verdict(0, PlayerNames(found.names, 0)) == said


@pytest.mark.parametrize(
    ("own", "others", "said"),
    [(-2.64, 2.58, "thrown away on both sides"), (-0.1, 0.04, "the search cannot tell")],
)
def test_a_small_sum_of_big_or_noisy_play_is_not_passed_off_as_luck(found, own, others, said):
    account = replace(found.accounts[0], own_play=own, others_play=others, luck=-0.44, margin=0.48)

    assert said in replace(found, accounts=(account,)).verdict(0, PlayerNames(found.names))


def test_a_move_is_judged_alike_whatever_the_hidden_cards(found):
    harmless = last_blow("sacrifice", rival=["hex"], deck=["insight", "dispel"]).record(NAMES)
    other = coach.review(harmless, effort=EFFORT)

    assert other.mistakes == found.mistakes
    assert other.points[0].chances[0] == found.points[0].chances[0]


def test_a_gap_within_the_noise_is_no_mistake():
    """Eight worlds show a gap of this size by chance, and eight hundred do not."""
    outcomes = [1, 1, 1, 0, 0, 0, 0, -1]

    assert not is_beyond_noise(SampleMean.of(outcomes), 0.05)
    assert is_beyond_noise(SampleMean.of(outcomes * 100), 0.05)
    assert not is_beyond_noise(SampleMean.of([0.04] * 10_000), 0.05)


def test_in_a_solved_position_the_mistakes_are_the_moves_that_lose():
    for move, wins in open_ending()[1].items():
        match, _ = open_ending()
        match.play(move)
        mistake = coach.ReviewPlan(match.record(), effort=EFFORT).mistake_at(len(match.moves) - 1)

        assert (mistake is None) == wins


def test_a_solver_that_gives_up_proves_nothing(monkeypatch):
    class Overflowing:
        nodes = 0

        def run(self, nodes):
            self.nodes += nodes
            return self.nodes > 400_000

        def move(self):
            return None

    class Strategy(conjury.engine.Strategy):
        def solver(self, state):
            return Overflowing()

    tried = playouts.Playouts(
        close_vote().state.seen_by(0), seeded(0), playouts.MOST_EFFORT, Deadline()
    )
    monkeypatch.setattr(tried, "strategy", Strategy())

    assert not tried.prove([playouts.NO_MOVE])


def test_a_resignation_counts_as_play():
    match = last_blow()
    record = replace(match.record(NAMES), result=resignation(match.state, 0))
    found = coach.review(record, effort=EFFORT)

    assert found.accounts[0].own_play == -1
    assert found.notes == ("Ada resigned with a chance of 100%. Giving that up counts as play.",)


def test_moves_from_before_a_game_was_taken_over_are_not_judged():
    found = coach.review(replace(thrown_away(), notes={"began_at": 1}), effort=EFFORT)

    assert not found.mistakes
    assert "not judged" in found.notes[0]


def test_two_workers_find_what_one_does_and_report_their_progress(found):
    heard = []
    shared = coach.review(
        thrown_away(), workers=2, effort=EFFORT, progress=lambda *n: heard.append(n)
    )

    assert shared == found
    assert heard == [(1, 2), (2, 2)]


def test_a_review_survives_json(found):
    assert coach.Review.from_json(json.loads(json.dumps(found.to_json()))) == found


@pytest.mark.parametrize(
    ("change", "cause"), [({"version": 0}, "another version"), ({"points": [1]}, "damaged")]
)
def test_a_stored_review_that_cannot_be_used_says_why(found, change, cause):
    with pytest.raises(RecordError, match=cause):
        coach.Review.from_json(found.to_json() | change)


def test_a_game_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(reviewing, "MOST_DECISIONS", 1)

    with pytest.raises(RecordError, match="too long to review: it has 2 decisions"):
        coach.ReviewPlan(thrown_away())


def test_a_game_that_todays_rules_play_otherwise_is_not_reviewed():
    record = replace(thrown_away(), rules_version=0, moves=["sacrifice", "play inferno 0"])

    with pytest.raises(RecordError, match="but not reviewed"):
        coach.ReviewPlan(record)


def test_an_edited_set_is_reviewed_with_a_warning():
    game = conjury.load("wands", players=3, cards=RESTLESS, max_turns=6)
    found = coach.review(bots_play(game, 1).record(), effort=0.01)

    assert found.over
    assert "edited set" in found.notes[-1]


def test_a_game_from_another_package_is_reviewed(ferry):
    match = bots_play(conjury.load("ferry"), 1)
    found = coach.review(match.record(), effort=0.01)

    assert list(found.points[-1].chances) == match.state.returns()
    assert all(0 <= chance <= 1 for point in found.points for chance in point.chances)
    assert found.notes == ()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "players", "start"), [("claim", 4, 0.5), ("first-class", 3, 1 / 3)]
)
def test_the_end_of_a_crowded_game_is_rated_for_every_seat(game, players, start):
    match = bots_play(conjury.load(game, players=players), 1)
    plan = coach.ReviewPlan(match.record(), effort=0.01)
    plan.jobs = plan.jobs[-4:]
    found = plan.run()

    assert [account.start for account in found.accounts] == pytest.approx([start] * players, 0.001)
    assert tuple(a.seat for a in found.accounts if a.end == 1) == match.state.winners
