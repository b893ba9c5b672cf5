"""Measuring a set from the Cards page: its queue, its limits, and whose the results are."""

import sys
from contextlib import closing

import pytest

from conjury.cardfiles import format_of
from conjury.engine.catalog import find_box
from conjury.lab.balance import SweepReport
from conjury.server.settings import Limits
from conjury.server.store import Store, balance_runs
from conjury.server.web.workshop.balance import panel_variables
from conjury.server.workshop.balance.free_numbers import numbers_by_card
from conjury.server.workshop.balance.job import SharedProgress, work
from conjury.server.workshop.balance.request import RunRequest
from tests.server.clients import new_device, until
from tests.server.people.members import Browser, all_stored
from tests.server.running import Server, limits
from tests.server.stored import add_finished_run
from tests.server.test_workshop import BOLT

RUNS = "/games/wands/cards/runs"
BOLTS = {"name": "Bolts", "rows": [BOLT]}
ENDLESS = {"sets": [BOLTS], "games": 400_000}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    flags = limits(balance_workers=1, balance_queue=2)
    with Server(tmp_path_factory.mktemp("balance") / "data", *flags, workers=False) as running:
        yield running
    assert "Traceback" not in running.log()


def latest(browser):
    return browser.http.get(RUNS).json()["runs"][0]


def is_playing(browser):
    return latest(browser).get("done")


def asked(game, *sets, **fields):
    named = [{"name": f"set {number}", "rows": rows} for number, rows in enumerate(sets)]
    return RunRequest.of(find_box(game), {"sets": named, **fields})


def shipped(game, edition=None):
    box = find_box(game)
    return format_of(box).open(edition and box.shipped_cards(edition)).check()


def outcome_of(request, monkeypatch, seconds=600):
    monkeypatch.setattr(SweepReport, "html", lambda _: "")  # its charts take longer than the games
    with closing(SharedProgress()) as progress:
        return work(request, progress.name, seconds)


def test_runs_take_turns_within_the_limits_and_each_is_its_askers_alone(server):
    ada, bo, cy = (Browser(server) for _ in range(3))
    first, again = (ada.do(RUNS, **ENDLESS)["runs"] for _ in range(2))
    (waiting,) = bo.do(RUNS, **ENDLESS)["runs"]
    own = f"{RUNS}/{first[0]['id']}"

    assert [run["id"] for run in again] == [first[0]["id"]]
    assert (waiting["status"], waiting["ahead"]) == ("waiting", 1)
    assert ada.post(RUNS, sets=[BOLTS], games=5).status_code == 409
    assert "limit of 2 balance runs" in cy.post(RUNS, **ENDLESS).text

    bo.do(f"{own}/remove")
    until(lambda: is_playing(ada))
    ada.do(f"{own}/finish")
    until(lambda: is_playing(bo))

    assert "It stopped early, short of 400,000." in ada.http.get(own).json()["about"]
    policy = ada.http.get(f"{own}/report").headers["content-security-policy"]
    assert "sandbox" in policy and "script-src" not in policy
    assert [bo.http.get(path).status_code for path in (own, f"{own}/report")] == [404, 404]
    assert ada.data()["balance_runs"][0]["result"]["by_players"][0]["players"] == 2
    assert bo.data()["balance_runs"][0]["request"]["sets"]["Bolts"][0]["id"] == "bolt"

    for browser in (ada, bo):
        browser.do("/me/erase", sure="yes")
    cy.do(RUNS, sets=[{"name": "two", "rows": [BOLT | {"copies": "2"}]}], games=1)
    until(lambda: latest(cy)["status"] == "failed")

    assert latest(cy)["detail"].startswith("2 players cannot play two: ")
    assert all_stored(server).count("balance_runs") == 1


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"games": 200_000, "players": [2, 3, 4]}, "600,000 games in all"),
        ({"players": [9]}, "players must be"),
        ({"players": []}, "at least one number of players"),
        ({"bots": "mybot:make"}, "is not a bot"),
        ({"kind": "fix"}, "No number is left free"),
        ({"sets": [BOLTS, BOLTS]}, "a name of its own"),
        ({"sets": [BOLTS] * 6}, "from 1 to 5 sets"),
        ({"sets": [{"name": "a", "rows": "cards.csv"}]}, "a list of"),
        ({"sets": [{"name": "a", "rows": [BOLT | {"effects": "damge 1"}]}]}, "to mend in a"),
    ],
)
def test_a_bad_request_names_its_cause_and_starts_nothing(server, fields, cause):
    browser = Browser(server)

    answer = browser.post(RUNS, **{"sets": [BOLTS], **fields})

    assert (answer.status_code, cause in answer.text) == (422, True), answer.text
    assert browser.http.get(RUNS).json() == {"runs": []}


def test_another_server_shows_a_run_and_takes_it_over_when_its_own_dies(tmp_path, database_url):
    with Server(tmp_path / "one", "--database", database_url, workers=False) as one:
        ada = Browser(one)
        (run,) = ada.do(RUNS, **ENDLESS)["runs"]
        until(lambda: latest(ada)["status"] == "running")
        with Server(tmp_path / "other", "--database", database_url, workers=False) as other:
            ada.http = new_device(other, ada.cookie)
            until(lambda: is_playing(ada))
            one.kill()
            ada.do(f"{RUNS}/{run['id']}/finish")
            until(lambda: latest(ada)["status"] == "done")

            assert "bolt" in ada.http.get(f"{RUNS}/{run['id']}").json()["by_players"][0]["cards"]


def test_the_oldest_results_make_room_for_a_person_and_for_the_server(tmp_path):
    with closing(Store(tmp_path)) as store, store.database.writing() as connection:
        hers = [add_finished_run(connection, "ada", 22) for _ in range(21)]

        def kept():
            return [run.id for run in balance_runs.of_person(connection, "ada", "wands")][::-1]

        assert kept() == hers[1:]
        for _ in range(3):
            add_finished_run(connection, "bo", 22)
        assert kept() == hers[2:]


def test_at_the_time_limit_a_measurement_reports_its_games_and_a_search_says_so(monkeypatch):
    search = asked("wands", [BOLT], kind="fix", games=1000, free=["bolt.copies"])

    measured = outcome_of(asked("wands", [BOLT], games=1000), monkeypatch, seconds=0)

    assert measured.result["about"].startswith("1 game, between medium bots. It stopped at this")
    assert "time limit" in outcome_of(search, monkeypatch, seconds=0).failure


def test_claim_is_measured_with_the_faction_that_was_edited_and_a_veiled_card_has_figures(
    monkeypatch,
):
    before = shipped("claim")
    after = [row | {"copies": "2"} if row["faction"] == "demon" else row for row in before]

    (found,) = outcome_of(asked("claim", before, after, bots="easy"), monkeypatch).result[
        "by_players"
    ]

    assert "Demons" in found["choices"]
    assert [line["how"] for line in found["cards"]["demon-3"]] == [
        "in the opening hand",
        "as a follower",
    ]
    assert found["cards"]["demon-3"] == found["cards"]["demon-5"]
    assert "yeti-3" not in found["cards"]


def test_a_new_faction_is_dealt_in_place_of_one_that_the_earlier_set_keeps():
    before = shipped("claim")
    after = [*before, *format_of(find_box("claim")).definition.rows]

    first, own = (
        game.options["factions"] for game in asked("claim", before, after).open(3).values()
    )

    assert set(own) - set(first) == {"new-faction"} and len(first) == len(own)


def test_first_class_offers_the_numbers_of_the_modules_in_play_by_their_places_in_the_set():
    rows = shipped("first-class", "box")

    cards = numbers_by_card(asked("first-class", rows, include={"modules": ["D"]}))

    assert {rows[card["place"]]["module"] for card in cards} == {"base", "D", "A"}
    assert all(card["numbers"][0]["key"].startswith(rows[card["place"]]["id"]) for card in cards)


def test_an_install_without_the_libraries_says_how_to_get_them(monkeypatch):
    monkeypatch.setitem(sys.modules, "scipy", None)

    assert 'pip install ".[balance]"' in panel_variables(find_box("wands"), Limits())["missing"]
