"""Downloading and erasing one's own data."""

import json

from conjury.engine.match import check_record
from conjury.server.store import schema
from conjury.server.store.people.belongings import KINDS
from tests.server.people.members import Browser, all_stored, farewell, unique
from tests.server.test_workshop import BOLT


def test_every_column_that_names_a_person_is_merged_downloaded_and_erased():
    owners = {
        str(column)
        for table in schema.metadata.tables.values()
        for column in table.columns
        if column.name == "person" or column.name.endswith("_by")
    }

    assert owners <= {str(kind.owner) for kind in KINDS}


def test_the_download_has_all_that_is_ones_own_and_no_game_in_progress(server):
    ada, bo = Browser(server, unique("Ada")), Browser(server, unique("Bo"))
    over, going = ada.open_table(), ada.open_table()
    bo.sit_down(going).send("chat", text="not hers")
    bo.sit_down(over).send("resign")
    ada.page(over).send("chat", text="good game")
    ada.http.post(f"/t/{over}/remove")
    upload, cards = ada.upload(), ada.save_set(unique("Bolts"))
    ada.finish_lesson()

    archive, data = ada.archive(), ada.data()

    records = [f"games/wands-{over}.json", f"uploads/{upload}.json"]
    assert archive.namelist() == ["profile.json", *records]
    assert check_record(archive.read(records[0])).record.result["winners"] == [0]
    assert {table["id"] for table in data["tables"]} == {over, going}
    assert [line["text"] for line in data["chat"]] == ["good game"]
    assert [(one["name"], one["rows"][0]["id"]) for one in data["card_sets"]] == [(cards, "bolt")]
    assert data["lessons"] == [{"game": "wands", "lesson": "blasts"}]
    assert "fireball" not in json.dumps(data)


def test_erasing_leaves_no_trace_of_a_person_and_nobody_waiting(server):
    ada, bo = Browser(server, unique("Ada")), Browser(server, unique("Bo"))
    phone, code = ada.add(Browser(server)), ada.do("/me/recovery")["code"]
    shared, alone, lobby = ada.open_table(), ada.open_table("human", "human"), ada.open_table()
    left = ada.sit_down(bo.open_table("human", "open", "open"))
    left.send("chat", text="words from a lobby")
    left.send("leave")
    his, hers = bo.sit_down(shared), phone.page(shared)
    hers.send("chat", text="words of hers")
    his.send("chat", text="words of his")
    upload, cards = ada.upload(), ada.save_set(unique("Bolts"))
    ada.http.get(f"/r/{upload}")

    assert ada.post("/me/erase").status_code == 422
    ada.do("/me/erase", sure="yes")

    stored = all_stored(server)
    for trace in (ada.name, "words of hers", "words from a lobby", alone, upload, cards):
        assert trace not in stored
    assert farewell(hers.socket)["status"] == 401
    assert ada.http.get(f"/r/{upload}").status_code == 404
    assert Browser(server).post("/join", code=code).status_code == 403
    record = bo.http.get(f"/api/tables/{shared}/record").json()
    assert [seat["name"] for seat in record["seats"]] == ["Former player", bo.name]
    assert record["result"]["winners"] == [1]
    assert [text for seat, _, text in bo.page(shared).chat if seat is not None] == ["words of his"]
    assert server.http.get(f"/api/tables/{lobby}").status_code == 404


def test_the_seat_of_someone_who_is_gone_is_open_at_a_rematch(server):
    ada, bo = Browser(server), Browser(server)
    table = ada.open_table()
    bo.sit_down(table)
    bo.do("/me/erase", sure="yes")

    rematch = ada.page(table).send("rematch")["go"]["url"].removeprefix("/t/")

    seats = server.http.get(f"/api/tables/{rematch}").json()["seats"]
    assert [seat["open"] for seat in seats] == [False, True]


def test_edited_cards_go_with_the_last_table_that_uses_them(server):
    players, card = [Browser(server), Browser(server)], {**BOLT, "name": unique("Bolt")}
    for player in players:
        player.open_table("human", "open", options={"cards": [card], "hand": 2})

    for player in players:
        assert card["name"] in all_stored(server)
        player.do("/me/erase", sure="yes")

    assert card["name"] not in all_stored(server)
