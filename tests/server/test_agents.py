"""`serve --bot`: the host's own bots at the tables."""

import asyncio
import sys
from contextlib import closing

import pytest

from conjury import ConjuryError
from conjury.server.agents import Agents
from conjury.server.jobs import NICENESS, JobFailure
from conjury.server.settings import Limits, Settings
from conjury.server.tables.agent_queues import AgentQueues
from conjury.server.tables.loaded_games import load_new_game
from tests.server.clients import Page, Table, new_device, until
from tests.server.running import Server

AGENTS = """
import os, time

class Sacrificer:
    def __init__(self, seed, seconds):
        assert seed < 2**32 and seconds > 0

    def choose(self, seen):
        names = {seen.game.move_name(move): move for move in seen.legal_moves()}
        return names.get("sacrifice", seen.legal_moves()[0])

class Raiser:
    def choose(self, seen):
        raise KeyError(seen.view()["hand"])

class Cheat:
    def choose(self, seen):
        return seen.game.parse_move("pass")

class Talker:
    def choose(self, seen):
        return "sacrifice"

class Sleeper:
    def choose(self, seen):
        time.sleep(600)

def vanish():
    os._exit(1)
"""
DEAL = {"hands": [["zap"], ["inferno"]], "first": 1}


@pytest.fixture(scope="module")
def module(tmp_path_factory):
    """It is put on the path of the servers, and of this process's workers."""
    folder = tmp_path_factory.mktemp("agents")
    (folder / "club_agents.py").write_text(AGENTS)
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder)
        patch.setenv("PYTHONPATH", str(folder), prepend=":")
        yield
    sys.modules.pop("club_agents", None)


def flags(**agents):
    return [word for name, made in agents.items() for word in ("--bot", f"{name}={made}")]


@pytest.fixture(scope="module")
def club(module, tmp_path_factory):
    bots = {"wands/monk": "club_agents:Sacrificer", "quick": "hard@iterations=1"}
    bots |= {name.lower(): f"club_agents:{name}" for name in ("Raiser", "Cheat", "Talker")}
    with Server(tmp_path_factory.mktemp("club") / "data", *flags(**bots), workers=False) as server:
        yield server


def record_of(game):
    until(lambda: game.read()["over"])
    return game.call("GET", "/record").json()


def test_an_agent_plays_its_seat_under_its_name_and_nothing_shows_its_module(club):
    game = Table(club, ["monk", "monk"], options={"life": 2})

    record = record_of(game)

    assert [seat["bot"] for seat in record["seats"]] == ["monk", "monk"]
    assert record["moves"][:2] == ["sacrifice", "sacrifice"]
    assert "stood_in" not in record["notes"]
    assert "club_agents" not in f"{record} {game.read()} {club.http.get('/').text}"


def test_an_agent_is_offered_only_in_its_game(club):
    home = club.http.get("/").text
    refused = club.http.post("/api/tables", json={"game": "claim", "seats": ["human", "monk"]})

    assert "wands/quick?level=monk" in home and "claim/quick?level=quick" in home
    assert "claim/quick?level=monk" not in home
    assert 'value="monk"' in club.http.get("/games/wands").text
    assert 'value="monk"' not in club.http.get("/games/claim").text
    assert refused.status_code == 422


@pytest.mark.parametrize("name", ["club_agents:Sacrificer", "hard@seconds=99", "wands/monk"])
def test_no_request_can_name_a_module_or_a_setting(club, name):
    over = Table(club, ["easy", "easy"], options={"life": 1})
    record_of(over)
    lobby = Table(club, ["human", "open"])
    page = lobby.page(0)

    filled = page.send("fill", level=name)
    answers = [
        club.http.post("/api/tables", json={"game": "wands", "seats": ["human", name]}),
        club.http.post("/games/wands/tables", json={"seats": ["human", name]}),
        club.http.post("/games/wands/quick", params={"level": name}),
        club.http.post(f"/r/{over.id}/tables", json={"at": 0, "seat": 0, "level": name}),
    ]

    assert [answer.status_code for answer in answers] == [422] * 4
    assert "is not a bot" in str(filled)
    page.send("fill", level="monk")
    until(lambda: lobby.read()["seats"][1]["bot"] == "monk")


def test_a_game_against_an_agent_is_not_rated(club):
    url = new_device(club, "a" * 43).post("/games/wands/quick?level=monk").headers["location"]

    room = Page(club, url.removeprefix("/t/"), "a" * 43).room

    assert room["rating"] == "Not rated: one of its bots has no rating."
    assert room["badges"] == ["", "monk bot"]


@pytest.mark.parametrize(
    ("name", "cause"),
    [("raiser", "it raised KeyError ("), ("cheat", "not one of"), ("talker", "not one of")],
)
def test_a_bot_stands_in_for_an_agent_that_fails_and_no_card_is_named(club, name, cause):
    game = Table(club, ["easy", name], options={"life": 3}, arrange=DEAL)

    record = record_of(game)

    [logged] = [line for line in club.log().splitlines() if game.id in line]
    assert record["notes"]["stood_in"] == [1]
    assert game.read()["seats"][1]["stand_in"]
    assert cause in logged
    assert "inferno" not in club.log().lower()


def test_a_stored_game_goes_on_without_its_agent_and_has_it_back_later(module, tmp_path):
    def stand_in_after_a_round():
        until(lambda: game.read()["to_move"] == 0)
        while "sacrifice" not in (moves := game.read(0)["legal_moves"]):
            game.play(moves[0])
            until(lambda: game.read()["to_move"] == 0)
        game.play("sacrifice")
        until(lambda: game.read()["to_move"] == 0)
        return game.read()["seats"][1]["stand_in"]

    def restart(*more):
        server.stop()
        server.flags = [*without, *more]
        server.start()

    offered = flags(monk="club_agents:Sacrificer")
    with Server(tmp_path / "data", *offered, workers=False) as server:
        without = server.flags[: -len(offered)]
        game = Table(server, ["human", "monk"], options={"life": 30})
        assert not stand_in_after_a_round()
        restart()
        assert stand_in_after_a_round()
        assert "the monk bot, is not on this server now" in str(game.page().chat)
        restart(*offered)
        assert not stand_in_after_a_round()


def test_an_agent_that_hangs_is_stopped_and_holds_up_no_other(module, tmp_path, monkeypatch):
    monkeypatch.setitem(NICENESS, "bots", 0)
    agents = Agents.of(["a=club_agents:Sleeper", "b=club_agents:Sacrificer"])
    queues = AgentQueues(
        Settings(tmp_path, Limits(agent_workers=1, agent_seconds=0), agents=agents)
    )
    loaded = load_new_game("wands", {})
    seen = loaded.game.start(1, DEAL).seen_by(1)

    async def ask_both():
        hung = asyncio.create_task(queues.choose(loaded, seen, "club_agents:Sleeper", 1, 600))
        move, _ = await queues.choose(loaded, seen, "club_agents:Sacrificer", 1, 600)
        assert (loaded.game.move_name(move), hung.done()) == ("sacrifice", False)
        hung.cancel()
        await queues.choose(loaded, seen, "club_agents:Sleeper", 1, 0.1)

    sleeper, other = queues.queues.values()
    with closing(sleeper), closing(other), pytest.raises(JobFailure, match="took too long"):
        asyncio.run(ask_both())


@pytest.mark.parametrize(
    ("pairs", "cause"),
    [
        (["club_agents:Cheat"], "takes NAME=module:factory"),
        (["<b>=club_agents:Cheat"], "starts with a letter"),
        (["Hard=club_agents:Cheat"], '"hard" is taken'),
        (["a=easy", "a=hard"], '"a" is taken'),
        (["wnads/a=easy"], 'Did you mean "wands"'),
        (["a=club_agents:Cheet"], 'Did you mean "Cheat"'),
        (["a=club_agents:vanish"], "ended its process"),
    ],
)
def test_a_bad_flag_is_refused_at_the_start(module, pairs, cause):
    with pytest.raises(ConjuryError, match=cause):
        Agents.of(pairs).check(60)
