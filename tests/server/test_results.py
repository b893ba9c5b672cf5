import json
import random
import re

from tests.server.clients import THROWN_AWAY, Table, until

SURE_WIN = {"hands": [["zap"] * 3, [], []], "life": [99, 1, 1], "first": 0}


def ending(page):
    until(lambda: page.sync() is not None and "result" in page.shown)
    return re.search(r"<h2.*?>(.*?)</h2>", page.shown["result"])[1].replace("&#39;", "'")


def test_someone_who_resigned_is_not_told_that_they_win(server):
    table = Table(server, ["human"] * 3, names=["Ada", "Bo", "Cy"], arrange=SURE_WIN)
    ada, bo = table.page(0), table.page(1)

    ada.send("resign")
    assert table.finish(random.Random(1))["result"]["winners"] == [0]

    assert (ending(ada), ending(bo)) == ("Your bot wins", "Ada's bot wins")
    assert "You resigned, and a bot finished the seat." in ada.shown["result"]
    assert ada.shown["status"] == "Your bot wins."
    assert "You win" not in "".join(ada.frames + table.page(0).frames)


def test_the_result_and_the_record_say_that_a_stand_in_finished_the_game(server):
    table = Table(server, ["human"] * 3, arrange=SURE_WIN)
    ada = table.page(0)

    ada.send("step-away")
    table.finish(random.Random(1))

    assert ending(ada) == "Your bot wins"
    notes = table.call("GET", "/record").json()["notes"]
    assert (notes["stood_in"], notes["finished_by_bot"]) == ([0], [0])


def test_a_stand_in_that_never_moved_takes_no_credit(server):
    table = Table(server, arrange=THROWN_AWAY)
    bo = table.page(1)
    bo.send("step-away")
    bo.send("back")

    table.play("play insight", "pass", "play meteor 0")

    assert ending(bo) == "You win"
    assert "stood_in" not in table.call("GET", "/record").json()["notes"]


def test_partners_win_as_a_team_with_one_column(server):
    table = Table(server, ["easy"] * 4, game="claim", seed=1, options={"artifacts": False})
    winners = until(lambda: table.read()["result"])["winners"]
    first, second = (table.read()["seats"][seat]["name"] for seat in winners)

    page = table.page()

    assert ending(page) == f"{first} and {second} win"
    assert page.shown["result"].count('scope="col"') == 2
    assert server.http.get(f"/r/{table.id}/log").json()["lines"][-1][1] == f"{ending(page)}."


def test_it_is_not_your_turn_while_a_bot_plays_for_you(server):
    ada = Table(server, arrange=THROWN_AWAY).page(0)
    earlier = len(ada.frames)

    ada.send("step-away")

    statuses = [json.loads(text).get("status") for text in ada.frames[earlier:]]
    assert next(filter(None, statuses)) == "Your bot is to move."
