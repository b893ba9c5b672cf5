"""Every route of the app, tried on one person's things by a stranger, a member and the host.

The routes come from the app itself. One with a new kind of parameter fails until `Victim` has a
value for it, and one that strangers may use fails until it is listed in `OPEN_TO_STRANGERS`.
"""

import json
import re
from contextlib import closing

import pytest
from fastapi import routing
from websockets.exceptions import ConnectionClosed

from conjury.server.app import create_app
from conjury.server.model import digest
from conjury.server.settings import Settings
from conjury.server.store.league import organising
from conjury.server.store.people import devices, profiles
from conjury.server.store.places import open_existing
from conjury.server.web.people.admission import BARRED, NEEDS_PASSPHRASE
from conjury.server.web.table.actions import _ACTIONS
from tests.server.clients import open_socket
from tests.server.people.members import PASSPHRASE, Browser, admin, all_stored, place_of, unique
from tests.server.running import Server, limits
from tests.server.stored import add_finished_run
from tests.server.test_workshop import BOLT

OPEN_TO_STRANGERS = {
    "GET /healthz",
    "POST /api/enter",
    "GET /join",
    "POST /join",
    "POST /join/check",
    "GET /me/data",
    "POST /me/erase",
    "GET /service-worker.js",
    "GET /mail/confirm/{token}",
    "POST /mail/confirm/{token}",
    "GET /mail/stop/{token}",
    "POST /mail/stop/{token}",
}
SECRET_CARD = "fireball"  # only the victim holds one


@pytest.fixture(scope="module")
def routes(tmp_path_factory):
    """Each method and path. What removes things comes last, so that the rest have them to try."""
    app = create_app(Settings(tmp_path_factory.mktemp("routes")))
    flatten = getattr(routing, "iter_route_contexts", iter)  # an older FastAPI's list is flat
    with closing(app.state.store):
        found = [
            (method, route.path)
            for route in flatten(app.routes)
            if route.path != "/static"
            for method in getattr(route, "methods", None) or ["WS"]
        ]
    assert {("GET", "/"), ("POST", "/me/erase"), ("WS", "/t/{table_id}/socket")} < set(found)
    last = ("/passphrase", "/remove", "/erase")
    return sorted(found, key=lambda route: [route[1].endswith(end) for end in reversed(last)])


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    flags = limits(wrong_guesses=1000, uploads_per_minute=1000, coach_effort=1, coach_workers=1)
    with Server(tmp_path_factory.mktemp("club") / "data", "--passphrase", PASSPHRASE, *flags) as s:
        yield s
    assert "Traceback" not in s.log()


def member(club, name):
    """Let in directly, since checking a passphrase is slow on purpose."""
    browser = Browser(club)
    with closing(open_existing(club.folder)) as database, database.writing() as connection:
        devices.enrol(connection, digest(browser.cookie), "A program")
        profiles.update(connection, digest(browser.cookie), admitted=True)
    browser.name = unique(name)
    browser.do("/me/name", name=browser.name)
    return browser


class Victim:
    """It is her move in a game, and she has one of everything else."""

    def __init__(self, club):
        self.club, self.browser = club, member(club, "Ada")
        me = self.browser
        self.table, self.upload, self.cards = me.open_table(), me.upload(), me.save_set(me.name)
        rival = member(club, "Bo")
        rival.sit_down(self.table).close()
        with closing(me.page(self.table)) as page:
            page.send("chat", text="hello")
        me.finish_lesson()
        me.do("/me/recovery")
        self.id, self.handle = digest(me.cookie), me.handle()
        with closing(open_existing(place_of(club))) as database, database.writing() as connection:
            entrants = [self.handle, rival.handle()]
            run = add_finished_run(connection, self.id)
            self.cup = organising.create(connection, me.name, "wands", {}, None, 1, entrants)
        line = re.search(rf"chat \((\d+), '{self.table}', 0,", all_stored(club))[1]
        self.parameters = {
            "table_id": self.table,
            "replay_id": self.upload,
            "handle": self.handle,
            "line": line,
            "name": "wands",
            "lesson": "blasts",
            "kind": "tables",
            "ply": 0,
            "token": self.handle,
            "tournament_id": self.cup,
            "number": 0,
            "run_id": run,
        }
        self.query = {"seat": 0, "person": self.handle, "at": 0}
        self.bodies = [
            {"ply": 0, "move": "sacrifice", "seat": 0, "token": self.id, "text": "not hers"},
            {"game": "wands", "name": self.cards, "rows": [{**BOLT, "copies": "21"}]},
            {"device": me.devices()[0], "person": self.id, "handle": self.handle, "sure": "yes"},
            {"code": self.id},
        ]

    def stored(self):
        """Each row that is about her or her things. Anyone with the link may ask for a review."""
        marks = (self.id, self.table, self.upload, self.cup)
        rows = [row for row in all_stored(self.club).splitlines() if not row.startswith("reviews")]
        return [row for row in rows if any(mark in row for mark in marks)]

    def tried(self, browser, method, path):
        """The status and the text of each answer that the route gives to that browser."""
        path = path.format(**self.parameters)
        if method == "WS":
            return [self._tried_socket(browser, path)]
        bodies = [None] if method == "GET" else self.bodies
        answers = []
        for body in bodies:
            answer = browser.http.request(method, path, params=self.query, json=body)
            answers.append((answer.status_code, answer.text))
            if NEEDS_PASSPHRASE in answer.text or BARRED in answer.text:
                break  # the gate reads no body
        return answers

    def _tried_socket(self, browser, path):
        """It sends every kind of message that a table's page has."""
        cookie, received = {"cookie": f"conjury_device={browser.cookie}"}, []
        with closing(open_socket(self.club, path, additional_headers=cookie)) as socket:
            try:
                socket.send("{}")
                received.append(socket.recv(60))
                if not path.startswith("/api/"):
                    for kind in (*sorted(set(_ACTIONS) - {"ping"}), "ping"):
                        socket.send(json.dumps({**self.bodies[0], "type": kind, "name": "Eve"}))
                    received += iter(lambda: socket.recv(60), '{"type":"pong"}')
            except ConnectionClosed as closed:
                return closed.rcvd.code - 4000, "".join(received)
        return json.loads(received[0]).get("status", 200), "".join(received)


@pytest.fixture(scope="module")
def victim(club):
    return Victim(club)


def check_harmless(victim, browser, routes):
    """Returns the statuses of each route."""
    before, statuses = victim.stored(), {}
    for method, path in routes:
        answers = victim.tried(browser, method, path)
        statuses[f"{method} {path}"] = {status for status, _ in answers}
        for status, text in answers:
            assert status < 500, (method, path, text)
            assert victim.id[:16] not in text, (method, path)
            if "/tables/{table_id}" in path or path.endswith("/socket"):
                assert SECRET_CARD not in text, (method, path)
    assert victim.stored() == before
    return statuses


def is_hosts(route):
    return re.search(r"(^| )/host\b", route) is not None


def test_a_stranger_gets_no_further_than_the_door(club, routes, victim):
    statuses = check_harmless(victim, Browser(club), routes)

    assert {route for route in statuses if statuses[route] != {401}} == OPEN_TO_STRANGERS


def test_nor_does_a_barred_person(club, routes, victim):
    barred = member(club, "Eve")
    assert admin(club, "bar", barred.name) == 0

    statuses = check_harmless(victim, barred, [r for r in routes if r[1] != "/me/erase"])

    assert {route for route in statuses if statuses[route] != {403}} <= OPEN_TO_STRANGERS


def test_a_member_cannot_act_as_another_or_reach_the_hosts_tools(club, routes, victim):
    statuses = check_harmless(victim, member(club, "Eve"), routes)

    assert all(statuses[route] == {403} for route in statuses if is_hosts(route))
    assert statuses["GET /mine"] == statuses["WS /t/{table_id}/socket"] == {200}


def test_the_host_reaches_the_tools_and_is_a_member_everywhere_else(club, routes, victim, capsys):
    others = [route for route in routes if not is_hosts(route[1])]
    check_harmless(victim, Browser(club).become_host(capsys), others)

    host, victim = Browser(club).become_host(capsys), Victim(club)
    for method, path in routes:
        if is_hosts(path) and path != "/host/passphrase/remove":
            for status, text in victim.tried(host, method, path):
                assert status not in (401, 403) and status < 500, (method, path, text)
                assert SECRET_CARD not in text


def test_the_same_requests_do_act_when_they_come_from_the_owner(club):
    """Or the tests above would pass whoever was let through."""
    victim = Victim(club)
    for route in [
        ("WS", "/t/{table_id}/socket"),
        ("POST", "/games/{name}/cards/set"),
        ("POST", "/games/{name}/cards/set/remove"),
        ("POST", "/games/{name}/cards/runs/{run_id}/remove"),
        ("POST", "/league/tournaments/{tournament_id}/games/{number}"),
        ("POST", "/league/tournaments/{tournament_id}/leave"),
        ("POST", "/r/{replay_id}/remove"),
        ("POST", "/t/{table_id}/remove"),
        ("POST", "/me/sign-out"),
    ]:
        before, answers = victim.stored(), victim.tried(victim.browser, *route)
        assert victim.stored() != before, route
        assert route[0] != "WS" or SECRET_CARD in answers[0][1]
