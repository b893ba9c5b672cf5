"""What the set-up page asks of the server."""

import base64

import pytest

import conjury
from conjury.engine.catalog import find_box


def check(server, game, **form):
    return server.http.post(f"/games/{game}/check", json=form).json()


@pytest.mark.parametrize(
    ("game", "players", "options", "name"),
    [
        ("wands", 2, {"max_turns": 0}, "max_turns"),
        ("wands", 8, {"hand": 20}, "hand"),
        ("claim", 4, {"prizes": 1}, "prizes"),
    ],
)
def test_an_error_calls_an_option_by_its_fields_label(server, game, players, options, name):
    wish = {"seats": ["human"] * players, "options": options}
    checked = check(server, game, players=players, options=options)["detail"]
    started = server.http.post(f"/games/{game}/tables", json=wish).json()["detail"]

    assert checked == started
    assert f"“{find_box(game).option(name).label}”" in checked
    assert "option" not in checked


def test_the_page_is_told_how_an_uploaded_card_file_was_read(server):
    cards = "id,name,kind,copies,target,effects\nbolt,Éclair,spell,20,all,skip".encode("cp1252")

    [note] = check(server, "wands", players=2, upload=base64.b64encode(cards).decode())["notes"]

    assert "read as Windows-1252" in note


@pytest.mark.parametrize("game", conjury.game_names())
def test_every_preset_suits_every_number_of_players_and_is_played_as_shown(server, game):
    box = find_box(game)
    for preset in range(len(box.presets)):
        for players in range(box.players.low, box.players.high + 1):
            form = {"preset": preset, "preset_seed": 7}
            shown = check(server, game, players=players, **form)["options"]
            wish = {"seats": ["human"] * players, **form}

            url = server.http.post(f"/games/{game}/tables", json=wish).json()["url"]

            assert server.http.get(url.replace("/t/", "/api/tables/")).json()["options"] == shown


def test_a_random_mix_comes_from_the_boxes_that_are_owned(server):
    boxes = find_box("claim").option("factions").groups
    form = {"players": 2, "preset": 3}

    mix = check(server, "claim", **form, not_owned=[box for box in boxes if box != "Sea"])
    nothing = check(server, "claim", **form, not_owned=list(boxes))

    assert mix["options"]["factions"] == list(boxes["Sea"])
    assert "Tick another box" in nothing["detail"]
    assert "must be a list" in check(server, "claim", **form, not_owned="Sea")["detail"]


def test_a_refused_mix_comes_with_a_mend_that_keeps_the_latest_tick(server):
    mix = ["goblin", "knight", "wizard", "druid", "shapeshifter", "yeti"]

    mend = check(server, "claim", players=2, options={"factions": mix}, ticks=["yeti"])["mend"]

    assert mend["label"] == "Leave out Shapeshifters"
    assert "detail" not in check(server, "claim", players=2, options=mend["options"])


@pytest.mark.parametrize("factions", [["nobody"], 7, [["goblin"]], "goblin"])
def test_a_mix_that_is_nonsense_is_refused_in_words(server, factions):
    assert check(server, "claim", players=2, options={"factions": factions})["detail"]


def test_the_rules_page_puts_what_is_in_play_first(server):
    mix = "sun-monk,star-monk,sandworm,wizard,seer"
    table = {"game": "claim", "seats": ["human", "easy"], "options": {"factions": mix}}
    queries = [f"table={server.http.post('/api/tables', json=table).json()['id']}"]
    queries.append(check(server, "claim", players=2, options=table["options"])["rules_query"])

    for query in queries:
        page = server.http.get(f"/games/claim/rules?{query}").text
        assert page.index("Sandworms") < page.index("<h1>")
        assert page.index("<h2>Sun") < page.index("<h2>Anniversary")
    for query in ("table=nowhere", "factions=nobody", "cards=cards.csv"):
        page = server.http.get(f"/games/claim/rules?{query}")
        assert page.status_code == 200 and "in this game" not in page.text
