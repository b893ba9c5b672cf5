"""What proxies, operating systems and other apps on the host do to a server."""

import asyncio
import json
import mimetypes
import os
import re
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import httpx
import pytest

from conjury import ConjuryError
from conjury.server.app import create_app
from conjury.server.run import Address
from conjury.server.settings import Limits, Settings
from tests.server.clients import DUEL, Table, open_socket, until
from tests.server.running import Server, limits

MANUAL = (Path(__file__).parents[2] / "docs" / "hosting.md").read_text("utf-8")
PROXY_PASSWORD = {"authorization": "Basic YWRhOnNlc2FtZQ=="}


@pytest.mark.parametrize("path", ["/", "/games/wands/rules", "/static/icon.svg", "/nowhere"])
def test_head_answers_as_get_does_without_the_body(server, path):
    head, get = server.http.head(path), server.http.get(path)

    assert (head.status_code, head.content) == (get.status_code, b"")
    assert head.headers["content-length"] == str(len(get.content))


def test_behind_a_proxys_password_a_program_can_watch_and_play(server):
    table = Table(server, arrange=DUEL)
    url, move = f"/api/tables/{table.id}", {"ply": 0, "move": "sacrifice"}
    seated = {**PROXY_PASSWORD, "seat-token": table.tokens[0]}

    assert server.http.get(url, headers=PROXY_PASSWORD).json()["seat"] is None
    assert "Seat-Token" in server.http.post(f"{url}/moves", json=move, headers=PROXY_PASSWORD).text
    assert server.http.post(f"{url}/moves", json=move, headers=seated).json()["ply"] == 1
    assert server.http.get(url, headers={"seat-token": "wrong"}).status_code == 401


def test_other_apps_cookies_do_not_stop_a_socket(server):
    table = Table(server)
    others = "; ".join(f"app{number}={'x' * 4000}" for number in range(12))
    cookies = {"cookie": f"{others}; conjury_device={table.page(0).device}"}

    with open_socket(server, f"/t/{table.id}/socket", additional_headers=cookies) as page:
        page.send("{}")
        assert json.loads(page.recv(30))["type"] == "chat"
    assert table.id in server.http.get("/mine", headers=cookies).text


def test_joining_with_a_misspelt_field_takes_no_seat(server):
    table = Table(server, ["human", "open"])

    answer = table.call("POST", "/seats", nmae="Bo")

    assert answer.status_code == 422
    assert 'Did you mean "name"?' in answer.json()["detail"]
    assert table.read()["seats"][1]["open"]


def test_scripts_and_styles_keep_their_types_whatever_the_system_calls_them(tmp_path):
    for ending in (".js", ".css"):
        mimetypes.add_type("text/plain", ending)
    app = create_app(Settings(tmp_path))

    async def type_of(name):
        async with httpx.AsyncClient(transport=httpx.ASGITransport(app)) as client:
            answer = await client.get(f"http://localhost/static/common/{name}")
        return answer.headers["content-type"].partition(";")[0]

    with closing(app.state.store):
        assert asyncio.run(type_of("dom.js")) == "text/javascript"
        assert asyncio.run(type_of("base.css")) == "text/css"


@pytest.mark.skipif(not socket.has_dualstack_ipv6(), reason="needs IPv6")
def test_on_every_ipv6_interface_the_shared_ipv4_address_is_listened_on(monkeypatch):
    monkeypatch.setattr("conjury.server.run._network_address", lambda: "127.0.0.1")
    address = Address("::", 0)
    shared = httpx.URL(address.share_url)

    with closing(address.socket), socket.create_connection((shared.host, shared.port)) as client:
        assert client.family == socket.AF_INET


def test_a_hint_that_the_servers_stop_cuts_short_is_refused_in_words(tmp_path):
    flags = limits(coach_effort=10_000, hint_milliseconds=600_000, coach_workers=1)
    with Server(tmp_path / "data", *flags) as server, ThreadPoolExecutor() as threads:
        table = Table(server, ["human"] * 4, hints=True, arrange={"first": 0})
        asking = threads.submit(table.post, "/hints", 0)
        until(server.process.children)

        server.process.terminate()

        answer = asking.result()
        server.process.wait(60)
    assert (answer.status_code, "server is stopping" in answer.json()["detail"]) == (503, True)
    assert "Traceback" not in server.log()


def test_a_limit_that_is_given_twice_is_refused():
    with pytest.raises(ConjuryError, match="sockets_per_table is given twice"):
        Limits().overridden(["sockets_per_table=1", "sockets-per-table=2"])


def test_the_manuals_nginx_lets_the_largest_upload_through():
    (megabytes,) = re.findall(r"client_max_body_size (\d+)m;", MANUAL)

    assert int(megabytes) * 1024 * 1024 >= max(Limits().record_bytes, Limits().body_bytes)


def test_the_manual_lists_every_limit_with_its_default():
    listed = dict(re.findall(r"^\| `(\w+)` \| ([^|]+) \|", MANUAL, re.MULTILINE))

    for name, default in vars(Limits()).items():
        if "workers" in name:
            assert default == min(os.cpu_count(), int(listed[name].removeprefix("cores, at most ")))
        else:
            assert listed[name] == f"{default:,}"


def test_a_server_whose_database_answers_is_healthy(server):
    assert server.http.get("/healthz").json() == {"status": "ok"}
