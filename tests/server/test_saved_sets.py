"""Playing with a card set that was saved on the Cards page."""

import pytest

from tests.server.clients import Table
from tests.server.test_workshop import BOLT, Designer

NAME = "<Bolts> & more"


@pytest.fixture(scope="module", autouse=True)
def designer(server):
    me = Designer(server)
    assert me.save(NAME, BOLT).status_code == 201
    return me


def test_the_set_up_offers_a_saved_set_for_its_own_game(server):
    assert "&lt;Bolts&gt; &amp; more" in server.http.get("/games/wands").text
    assert "Bolts" not in server.http.get("/games/claim").text


def test_a_table_keeps_the_version_that_it_was_dealt(server, designer):
    earlier = Table(server, options={"cards": NAME})
    designer.save(NAME, {**BOLT, "id": "spark"})
    later = Table(server, options={"cards": NAME})

    assert set(earlier.read(0)["view"]["hand"]) == {"bolt"}
    assert set(later.read(0)["view"]["hand"]) == {"spark"}
    earlier.call("POST", "/resign", 0)
    assert earlier.call("GET", "/record").json()["cards"][0]["id"] == "bolt"


def test_a_misspelt_name_gets_the_likely_one(server):
    wish = {"game": "wands", "seats": ["human"] * 2, "options": {"cards": "<Bolt> & more"}}

    answer = server.http.post("/api/tables", json=wish)

    assert answer.status_code == 422
    assert f'Did you mean "{NAME}"?' in answer.json()["detail"]
