"""Designers' own pictures on a server, and its limits on printing."""

import json
from io import BytesIO
from zipfile import ZipFile

import pytest
from PIL import Image

from conjury.cardfiles import format_of
from conjury.engine.catalog import find_box
from conjury.server.workshop.pictures import MAX_PICTURE_BYTES
from tests.server.people.members import Browser, admin, all_stored
from tests.server.running import Server, limits
from tests.server.test_picture_files import picture
from tests.server.test_workshop import BOLT

CARDS = "/games/wands/cards"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    flags = limits(own_pictures=2, print_cards=19)
    with Server(tmp_path_factory.mktemp("pictures") / "data", *flags) as running:
        yield running
    assert "Traceback" not in running.log()


def send(browser, content):
    return browser.http.post(f"{CARDS}/pictures?file=My Owl.png", content=content)


def uploaded(browser, colour):
    return send(browser, picture(colour)).json()["name"]


def test_a_picture_goes_with_its_set_to_others_and_into_a_download(server):
    ada, bo = Browser(server), Browser(server)
    name = uploaded(ada, "blue")
    rows = [{**BOLT, "flavour": "Crack!", "art": name}]
    ada.do(f"{CARDS}/set", name="Owls", rows=rows)

    shown = bo.http.get(f"/pictures/{name}")
    again = bo.http.get(f"/pictures/{name}", headers={"if-none-match": shown.headers["etag"]})
    archive = ZipFile(BytesIO(bo.post(f"{CARDS}/download?format=zip", rows=rows).content))

    assert name.startswith("my-owl-")
    assert bo.http.get(f"{CARDS}/set?name=Owls").json()["rows"] == rows
    assert Image.open(BytesIO(shown.content)).getpixel((0, 0)) == pytest.approx((0, 0, 255), abs=3)
    assert (shown.headers["content-type"], again.status_code) == ("image/jpeg", 304)
    assert archive.read(name) == shown.content
    assert format_of(find_box("wands")).open(archive.read("cards.xlsx")).check() == rows


def test_a_bad_picture_or_one_too_many_is_refused_and_nothing_is_kept(server):
    ada = Browser(server)
    refused = [send(ada, b"<svg/>"), send(ada, bytes(MAX_PICTURE_BYTES + 1))]
    names = [uploaded(ada, colour) for colour in ("red", "green", "red")]
    refused.append(send(ada, picture("pink")))

    assert [answer.status_code for answer in refused] == [422, 413, 507]
    assert '"My Owl.png" is not a PNG' in refused[0].json()["detail"]
    assert ada.http.get(f"{CARDS}/pictures").json()["names"] == [names[1], names[0]]


def test_a_picture_lasts_until_each_who_uploaded_it_has_deleted_it_or_gone(server):
    ada, bo, eve = Browser(server), Browser(server), Browser(server)
    name = uploaded(ada, "gold")
    assert uploaded(bo, "gold") == name
    assert eve.post(f"{CARDS}/pictures/remove", name=name).status_code == 404

    bo.do(f"{CARDS}/pictures/remove", name=name)
    assert ada.archive().read(f"pictures/{name}") == eve.http.get(f"/pictures/{name}").content

    ada.do("/me/erase", sure="yes")
    assert eve.http.get(f"/pictures/{name}").status_code == 404
    assert name not in all_stored(server)


def test_the_host_lists_and_removes_anyones_picture(server, capsys):
    ada, host = Browser(server), Browser(server).become_host(capsys)
    first, second = uploaded(ada, "teal"), uploaded(ada, "plum")
    assert admin(server, "list", "pictures", "--json") == 0
    assert [one["name"] for one in json.loads(capsys.readouterr().out)[:2]] == [second, first]
    assert f'href="/pictures/{first}"' in host.http.get("/host/lists/pictures").text

    host.do("/host/pictures/remove", name=first)
    assert [admin(server, "remove-picture", second) for _ in range(2)] == [0, 2]
    assert ada.http.get(f"{CARDS}/pictures").json()["names"] == []


def test_a_file_on_the_servers_disk_is_only_ever_missing(server, tmp_path):
    ada, there = Browser(server), tmp_path / "private.png"
    there.write_bytes(picture())
    rows = [{**BOLT, "art": art} for art in (str(there), uploaded(ada, "navy"), "meteor", "metoer")]

    told = ada.do(f"{CARDS}/pictures/missing", rows=rows)
    sheets = ada.http.post(f"{CARDS}/print", data={"set": json.dumps({"rows": rows[:1]})}).text

    assert told["files"] == [str(there)]
    assert told["troubles"] == ['"metoer" is not a built-in picture. Did you mean "meteor"?']
    assert "w-face" in sheets and "own-picture" not in sheets


@pytest.mark.parametrize(
    ("query", "more", "status", "cause"),
    [
        ("", {}, 413, "prints 19 at a time"),
        ("?ending=.docx", {}, 422, "is not a format"),
        ("", {"left_out": ["Blasts", "Spells"]}, 422, "nothing to print"),
    ],
)
def test_a_file_that_cannot_be_made_is_refused_at_once(server, query, more, status, cause):
    form = {"set": json.dumps({"rows": [BOLT], **more})}
    answer = Browser(server).http.post(f"{CARDS}/print/file{query}", data=form)

    assert answer.status_code == status
    assert cause in answer.json()["detail"]
