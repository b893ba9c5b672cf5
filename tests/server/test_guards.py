import json

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from conjury import ConjuryError
from conjury.server.run import Address
from conjury.server.settings import Limits
from tests.server.clients import DUEL, Page, Table, open_socket, until
from tests.server.running import Server

ELSEWHERE = "https://elsewhere.example"
MARKUP = '<img src=x onerror="alert(1)">'


def limited(tmp_path, **limits):
    flags = [part for name, value in limits.items() for part in ("--limit", f"{name}={value}")]
    return Server(tmp_path / "data", *flags, pace=1)


def farewell(socket):
    """The words that a socket was closed with."""
    with pytest.raises(ConnectionClosed):
        while True:
            last = json.loads(socket.recv(30))
    return last["detail"]


@pytest.mark.parametrize("path", ["/", "/mine", "/games/wands", "/games/wands/rules", "/nowhere"])
def test_pages_have_a_strict_policy_and_need_no_exception_to_it(server, path):
    answer = server.http.get(path, headers={"accept": "text/html"})

    policy = answer.headers["content-security-policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy
    assert "<h1" in answer.text
    assert " style=" not in answer.text


def test_the_device_cookie_is_out_of_reach_of_scripts_and_other_sites(server):
    cookie = server.http.get("/").headers["set-cookie"].lower()

    assert "httponly" in cookie
    assert "samesite=lax" in cookie


@pytest.mark.parametrize("path", ["/games/wands/quick", "/games/wands/tables", "/api/tables"])
@pytest.mark.parametrize("origin", [ELSEWHERE, "null", "http://127.0.0.1:1"])
def test_a_post_from_another_site_is_refused(server, path, origin):
    assert server.http.post(path, headers={"origin": origin}).status_code == 403


def test_a_post_from_our_own_page_is_taken(server):
    assert server.http.post("/games/wands/quick", headers={"origin": server.url}).status_code == 303


@pytest.mark.parametrize("path", ["/t/{}/socket", "/api/tables/{}/live"])
def test_a_socket_from_another_site_is_refused(server, path):
    path = path.format(Table(server).id)

    open_socket(server, path, origin=server.url).close()
    with pytest.raises(InvalidStatus, match="403"):
        open_socket(server, path, origin=ELSEWHERE)


def test_a_loopback_server_answers_only_to_its_own_names(server):
    assert server.http.get("/", headers={"host": "elsewhere.example"}).status_code == 421
    assert server.http.get("/", headers={"host": f"localhost:{server.port}"}).status_code == 200


def test_behind_a_proxy_links_and_cookies_follow_the_public_address(tmp_path):
    public = "https://games.example.org"
    forwarded = {"host": "games.example.org", "x-forwarded-proto": "https", "origin": public}
    with Server(tmp_path / "data", "--public-url", public) as server:
        made = server.http.post("/games/wands/quick", headers=forwarded)
        table = made.headers["location"]

        assert "secure" in made.headers["set-cookie"].lower()
        assert f'value="{public}{table}?watch"' in server.http.get(table, headers=forwarded).text
        assert f"Share this address with friends: {public}" in server.log()


def test_names_and_card_names_stay_text_in_every_page(server):
    header = "id,name,kind,copies,target,effects\n"
    cards = header + 'x,"{}",blast,40,chosen,damage 99\n'.format(MARKUP.replace('"', '""'))
    table = Table(server, ["human", "open"], names=[MARKUP, None], options={"cards": cards})
    host, guest = table.page(0), table.page()
    guest.send("join", name=MARKUP[:20])
    mover = table.read()["to_move"]
    [host, guest][mover].move(f"play x {1 - mover}")
    host.sync()

    html = [*host.boards[1:], host.shown["result"]]
    cookie = {"cookie": f"conjury_device={host.device}"}
    html += [server.http.get(path, headers=cookie).text for path in ("/mine", f"/t/{table.id}")]
    assert all("&lt;img src=x" in page and "<img src=x" not in page for page in html)


def test_a_body_past_the_limit_is_refused_whether_or_not_its_length_is_declared(server):
    body = b" " * (Limits().body_bytes + 1)

    for content in (body, iter([body])):
        answer = server.http.post("/api/tables", content=content)
        assert answer.status_code == 413
        assert str(Limits().body_bytes) in answer.json()["detail"]


def test_a_frame_past_the_limit_closes_the_socket(server):
    table = Table(server)
    with table.live() as socket:
        socket.send("x" * (Limits().frame_bytes + 1))
        assert "too large" in farewell(socket)
    with table.live() as socket, pytest.raises(ConnectionClosed, match="1009"):
        socket.send("x" * (3 * Limits().frame_bytes))
        while True:
            socket.recv(30)


def test_a_flood_of_messages_closes_the_socket(server):
    with Table(server).live() as socket:
        for _ in range(1000):
            try:
                socket.send("{}")
            except ConnectionClosed:
                break
        assert "Too many messages" in farewell(socket)


def test_chat_has_a_length_and_a_rate(server):
    page = Table(server).page(0)

    assert "limit is 500" in page.send("chat", text="x" * 501)["refused"]["text"]
    answers = [page.send("chat", text="x" * 500) for _ in range(60)]

    assert all("chat" in answer for answer in answers[:30])
    assert any("30 messages a minute" in str(answer.get("refused")) for answer in answers)


@pytest.mark.parametrize(
    "message",
    [
        {"type": "cheat"},
        {"type": ["move"]},
        {"type": "move"},
        {"type": "move", "ply": 0, "moves": [None]},
        {"type": "chat", "text": 5},
        {"type": "fill", "level": "easy"},
        {"type": "claim", "token": {}},
        {"type": "take-back", "ply": True},
    ],
)
def test_a_page_that_sends_nonsense_is_told_and_stays_connected(server, message):
    page = Table(server, arrange=DUEL).page(0)

    assert page.send(message.pop("type"), **message)["refused"]["text"]
    assert page.move("sacrifice")["show"]["ply"] == 1


def test_limits_on_tables_and_sockets_can_be_set_and_are_enforced(tmp_path):
    with limited(tmp_path, open_tables=2, sockets=3, sockets_per_table=1) as server:
        first, second = Table(server), Table(server)
        refused = server.http.post("/games/wands/quick")
        assert (refused.status_code, "limit of 2 open" in refused.text) == (429, True)
        first.post("/resign", 0)
        assert server.http.post("/games/wands/quick").status_code == 303

        held = [Page(server, second.id)]
        assert "This table is at its limit" in farewell(second.live())
        held += [second.live(0), first.live()]
        assert all(json.loads(socket.recv(30))["id"] for socket in held[1:])
        assert "limit of 3 sockets" in farewell(open_socket(server, f"/t/{first.id}/socket"))


def test_requests_past_the_rate_are_refused(tmp_path):
    with limited(tmp_path, requests_per_second=1) as server:
        answers = [server.http.get("/static/icon.svg") for _ in range(40)]
        sockets = [open_socket(server, "/t/nowhere/socket") for _ in range(5)]
        assert "limit is 1 a second" in farewell(sockets[-1])

    assert [answer.status_code for answer in answers[:5]] == [200] * 5
    refused = next(answer for answer in answers if answer.status_code == 429)
    assert "limit is 1 a second" in refused.text
    assert refused.headers["retry-after"] == "1"


def test_new_bot_tables_are_refused_while_bots_are_at_their_limit(tmp_path):
    with limited(tmp_path, bot_workers=1, bot_queue=1) as server:
        Table(server, ["hard", "hard"], options={"life": 999})

        until(lambda: "bots are at their limit" in server.http.post("/games/wands/quick").text)
        assert Table(server).read()["ply"] == 0


@pytest.mark.parametrize(
    ("pair", "cause"), [("sokets=1", 'Did you mean "sockets"'), ("sockets=many", "whole number")]
)
def test_a_bad_limit_is_named(pair, cause):
    with pytest.raises(ConjuryError, match=cause):
        Limits().overridden([pair])


def test_a_port_in_use_is_named(server):
    with pytest.raises(ConjuryError, match=f"port {server.port}"):
        Address("127.0.0.1", server.port)


def test_listening_on_every_interface_gives_an_address_to_share(monkeypatch):
    monkeypatch.setattr("conjury.server.run._network_address", lambda: "192.168.1.20")
    address = Address("0.0.0.0", 0)
    port = address.socket.getsockname()[1]
    address.socket.close()

    assert address.share_url == f"http://192.168.1.20:{port}"
    assert not address.hosts
