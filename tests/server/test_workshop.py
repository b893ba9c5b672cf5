"""The Cards page's routes, and saved sets."""

import json
import secrets
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from conjury.cardfiles import format_of
from conjury.engine.catalog import find_box
from tests.cardfiles.workbooks import xlsx
from tests.server.running import Server

BOLT = {
    "id": "bolt",
    "name": "Bolt",
    "kind": "blast",
    "copies": "20",
    "target": "chosen",
    "effects": "damage 2",
    "source": "",
}


class Designer:
    """One browser on the Cards page."""

    def __init__(self, server, game="wands"):
        self.http = httpx.Client(base_url=f"{server.url}/games/{game}/cards", trust_env=False)
        self.http.cookies.set("conjury_device", secrets.token_urlsafe(32), "127.0.0.1")
        self.http.timeout = 60

    def save(self, name, *rows):
        return self.http.post("/set", json={"name": name, "rows": rows})

    def open(self, name="", version=""):
        return self.http.get("/set", params={"name": name, "version": version})

    def review(self, *rows, **more):
        return self.http.post("/review", json={"rows": rows, **more}).json()

    def upload(self, content):
        return self.http.post("/upload?file=mine.xlsx", content=content)


@pytest.fixture
def me(server):
    return Designer(server)


@pytest.fixture
def name():
    return f"Été {secrets.token_hex(4)}"


@pytest.mark.parametrize("game", ["wands", "claim", "first-class"])
def test_every_card_that_ships_and_a_new_one_have_a_face_and_no_fault(server, game):
    designer = Designer(server, game)
    rows = [*designer.open().json()["rows"], dict(format_of(find_box(game)).new_row)]
    judged = designer.review(*rows)

    assert server.http.get(f"/games/{game}/cards").status_code == 200
    assert (judged["faults"], judged["warnings"]) == ([], [])
    assert [card["copies"] for card in judged["cards"]] == [int(row["copies"]) for row in rows]
    assert not any(card["faults"] or "plain-face" in card["face"] for card in judged["cards"])


def test_a_fault_comes_with_its_card_and_column_and_spares_the_other_faces(me):
    sound, faulty = me.review(BOLT, {**BOLT, "id": "b", "effects": "damge 2"})["cards"]

    assert (sound["faults"], sound["text"]) == ([], "Blast. A chosen player loses 2 life.")
    [fault] = faulty["faults"]
    assert fault["column"] == "effects"
    assert 'Did you mean "damage 2"?' in fault["message"]


def test_one_card_is_judged_among_the_others(me):
    [card] = me.review(BOLT, BOLT, only=1)["cards"]

    assert [fault["column"] for fault in card["faults"]] == ["id"]


def test_a_set_that_needs_other_options_gets_a_warning_and_can_be_saved(me, name):
    few = {**BOLT, "copies": "6"}

    assert "too few to deal" in me.review(few)["warnings"][0]
    assert me.save(name, few).status_code == 201


def test_what_people_type_stays_text_in_a_face(me):
    marked = {**BOLT, "name": "<img src=x>"}

    for card in me.review(marked, {**marked, "kind": "<img src=x>"})["cards"]:
        assert "<img" not in card["face"]
        assert "&lt;img src=x&gt;" in card["face"]


def test_saving_adds_a_version_and_keeps_the_earlier_ones(me, name):
    stronger = {**BOLT, "effects": "damage 3"}
    me.save(name, {**BOLT, "kind": " BLAST"})
    second = me.save(name.upper(), stronger)
    unchanged = me.save(name, stronger)

    assert second.json() == unchanged.json() == {"name": name, "version": 2}
    assert me.open(name).json()["rows"] == [stronger]
    assert me.open(name, 1).json()["rows"] == [BOLT]
    assert [version["version"] for version in me.open(name).json()["versions"]] == [2, 1]
    assert name in me.open().json()["names"]
    assert "versions 1 to 2" in me.open(name, "9" * 30).json()["detail"]


def test_a_save_that_has_missed_a_version_is_refused(me, name):
    def save(after, copies):
        body = {"name": name, "rows": [{**BOLT, "copies": copies}], "after": after}
        return me.http.post("/set", json=body).status_code

    assert [save(0, 20), save(1, 21), save(1, 22), save(0, 22), save("2", 22)] == [
        201,
        201,
        409,
        409,
        422,
    ]
    assert {"name": name, "version": 2, "mine": True} in me.open().json()["latest"]


def test_saves_at_the_same_moment_each_get_a_version(me, name):
    with ThreadPoolExecutor(4) as pool:
        saves = list(pool.map(lambda n: me.save(name, {**BOLT, "copies": str(n)}), range(20, 28)))

    kept = [me.open(name, save.json()["version"]).json()["rows"][0]["copies"] for save in saves]
    assert kept == [str(n) for n in range(20, 28)]


def test_another_browser_can_open_a_set_but_not_take_over_its_name(server, me, name):
    other = Designer(server)
    me.save(name, BOLT)
    refused = other.save(name, {**BOLT, "name": "Mine now"})

    assert refused.status_code == 409
    assert (other.open(name).json()["mine"], me.open(name).json()["mine"]) == (False, True)
    assert other.open(name).json()["rows"] == [BOLT]
    assert Designer(server, "claim").open(name).status_code == 404


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"name": " \u200b", "rows": [BOLT]}, "needs a name"),
        ({"name": "x" * 61, "rows": [BOLT]}, "limit is 60"),
        ({"name": "x", "rows": [{**BOLT, "effects": "cancel"}]}, "row 1, effects"),
        ({"name": "x", "rows": []}, "has no cards"),
        ({"name": "x", "rows": [BOLT] * 501}, "limit is 500"),
        ({"name": "x", "rows": "cards.csv"}, "must be a list"),
    ],
)
def test_a_save_that_is_refused_says_why_and_stores_nothing(me, body, cause):
    refused = me.http.post("/set", json=body)

    assert refused.status_code == 422
    assert cause in refused.json()["detail"]
    assert me.open("x").status_code == 404


def test_a_faulty_upload_comes_back_as_rows_to_mend(me):
    line = ["bolt", "#NAME?", "blast", "many", "chosen", "damage 2", None, "weak"]
    read = me.upload(xlsx(Cards=[["Mine"], [*BOLT, "notes"], line])).json()

    [entry] = read["entries"]
    assert (entry["line"], entry["cells"]["copies"]) == (3, "many")
    assert [doubt["column"] for doubt in entry["doubts"]] == ["name"]
    assert '"notes"' in read["notes"][0]


def test_an_upload_that_cannot_be_read_says_why(me):
    assert me.upload(b"").json() == {"detail": "mine.xlsx is empty."}
    assert me.upload(b" " * 600_000).status_code == 413


def test_a_download_is_clean_but_keeps_faulty_cells_as_typed(me):
    faulty = {**BOLT, "id": "b", "name": "=Hex", "effects": "damge 2; heal 1"}
    file = me.http.post("/download", json={"rows": [{**BOLT, "kind": "BLAST"}, faulty]}).content

    assert b"'=Hex" in file
    assert [entry["cells"] for entry in me.upload(file).json()["entries"]] == [BOLT, faulty]


def test_a_download_may_be_xlsx(me):
    file = me.http.post("/download?format=xlsx", json={"rows": [BOLT]}).content

    assert file.startswith(b"PK")
    assert [entry["cells"] for entry in me.upload(file).json()["entries"]] == [BOLT]
    assert me.http.post("/download?format=pdf", json={"rows": [BOLT]}).status_code == 422


def test_the_sheets_that_the_server_shows_have_no_inline_style(me):
    form = {"set": json.dumps({"rows": [BOLT]}), "paper": "letter"}
    html = me.http.post("/print", data=form).text

    assert html.count('class="cut"') == 20
    assert "paper-letter" in html
    assert "<style" not in html


def test_sets_outlive_a_crash_and_stop_at_the_limits(tmp_path, ferry):
    limits = ["--limit", "saved_sets=1", "--limit", "saved_versions=2"]
    with Server(tmp_path / "data", *limits) as server:
        me = Designer(server)
        me.save("Mine", BOLT)
        server.kill()
        server.start()

        assert me.open("Mine").json()["rows"] == [BOLT]
        assert "at most 1 set for" in me.save("Another", BOLT).json()["detail"]
        assert me.save("Mine", {**BOLT, "name": "B"}).status_code == 201
        assert "at most 2 versions" in me.save("Mine", BOLT).json()["detail"]

        without = server.http.get("/games/ferry/cards", headers={"accept": "text/html"})
        assert without.status_code == 404
        assert "Ferry has no card files" in without.text
        assert "/ferry/" not in server.http.get("/cards", follow_redirects=True).text
