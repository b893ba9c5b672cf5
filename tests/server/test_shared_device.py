from tests.server.clients import DUEL, Page, Table

NAMES = ["Ada", "Bo", "Cy"]
THREE = {"hands": [["fireball", "zap"], ["dispel"], ["hex"]], "deck": ["meteor"] * 4, "first": 0}


def shared(server, players=2, arrange=DUEL):
    """Ada and Bo at one device, with Ada's side shown."""
    table = Table(server, ["human"] * players, names=NAMES[:players], arrange=arrange)
    page = table.page(0, 1)
    page.send("raise-curtain", seat=0)
    return table, page


def shows_a_hand(page):
    page.sync()
    return 'data-thing="card:' in page.shown["board"]


def test_when_one_seat_moves_away_the_other_stays_behind_the_curtain(server):
    table, page = shared(server)
    token = page.send("link", seat=0)["link"]["link"].split("#")[1]

    table.page().send("claim", token=token)

    assert page.sync()["notice"]["text"] == "Ada's seat has moved to another device."
    reloaded = Page(server, table.id, page.device)
    for tab in (page, reloaded):
        assert tab.shown["curtain"]["name"] == "Bo"
        assert "Dispel" not in "".join(tab.boards)
    assert "changed hands" in page.send("resign", seat=0)["refused"]["text"]

    page.send("raise-curtain", seat=1)
    assert shows_a_hand(page)
    assert shows_a_hand(Page(server, table.id, page.device))


def test_a_seat_given_up_in_the_lobby_leaves_the_other_behind_the_curtain(server):
    table = Table(server, ["human", "human", "open"], names=NAMES, arrange=THREE)
    page = table.page(0, 1)

    page.send("leave", seat=1)
    page.send("fill", level="easy")

    assert page.shown["curtain"]["name"] == "Ada"


def test_a_link_opened_on_another_players_device_shows_no_hand(server):
    table = Table(server, arrange=DUEL)
    adas = table.page(0)

    bos_tab = Page(server, table.id, adas.device, token=table.tokens[1])

    assert "Fireball" not in "".join(bos_tab.frames)
    assert not shows_a_hand(adas)


def test_the_hand_goes_while_a_friend_elsewhere_thinks_and_can_be_looked_at(server):
    _, page = shared(server, 3, THREE)
    page.move("sacrifice")
    page.send("raise-curtain", seat=1)

    page.move("sacrifice")

    assert not shows_a_hand(page)
    assert "curtain" not in page.shown
    assert page.send("chat", text="Your go")["chat"]["lines"] == [[1, "Bo", "Your go"]]
    page.send("raise-curtain", seat=2)
    assert not shows_a_hand(page)
    page.send("raise-curtain", seat=0)
    assert "card:fireball" in page.shown["board"]
    page.send("lower-curtain")
    assert not shows_a_hand(page)


def test_nobody_can_look_at_their_hand_while_the_curtain_waits_for_another(server):
    _, page = shared(server)
    page.send("lower-curtain")

    page.send("raise-curtain", seat=1)

    assert not shows_a_hand(page)
    assert page.shown["curtain"]["name"] == "Ada"


def test_take_back_on_your_own_side_never_undoes_the_other_persons_move(server):
    table = Table(server, ["human"] * 3, names=NAMES, arrange=THREE)
    page = table.page(1, 2)
    table.play("play fireball 1", "pass")
    page.sync()
    assert page.room["mayTakeBack"] == {"seat": 1, "name": "Bo"}

    page.send("raise-curtain", seat=2)

    assert not page.room["mayTakeBack"]
    for named in ({}, {"seat": 1}, {"seat": 2}):
        assert "refused" in page.send("take-back", ply=2, **named)
    page.send("lower-curtain")
    page.send("take-back", ply=2, seat=1)
    assert page.shown["curtain"]["name"] == "Bo"
