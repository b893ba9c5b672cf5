"""People at a server, each with one browser."""

import json
import re
import secrets
from contextlib import closing
from io import BytesIO
from zipfile import ZipFile

import pytest
from websockets.exceptions import ConnectionClosed

from conjury.cli import main
from conjury.server.postgres_url import PostgresUrl
from conjury.server.store import schema
from conjury.server.store.places import open_existing
from tests.server.clients import DUEL, RECORDS, Page, new_device, upload
from tests.server.test_workshop import BOLT

PASSPHRASE = "three wise owls"
LESSON = ("/learn/wands/blasts", {"made": [["play meteor 1"]], "attempt": ["play zap 1"]})


def unique(name):
    return f"{name} {secrets.token_hex(3)}"


def admin(server, *arguments):
    """`conjury admin`, beside the running server. Returns its exit status."""
    flag, where = "--data", str(server.folder)
    if "--database" in server.flags:
        flag, where = "--database", server.flags[server.flags.index("--database") + 1]
    with pytest.raises(SystemExit) as stop:
        main(["admin", *arguments, flag, where])
    return stop.value.code


def place_of(server):
    if "--database" in server.flags:
        return PostgresUrl(server.flags[server.flags.index("--database") + 1])
    return server.folder


def all_stored(server):
    """The whole database as text, with a line for each row."""
    with closing(open_existing(place_of(server))) as database, database.reading() as connection:
        return "\n".join(
            f"{table.name} {row}"
            for table in schema.metadata.sorted_tables
            if not table.info.get("transient")
            for row in connection.execute(table.select().order_by(*table.primary_key))
        )


def farewell(socket):
    """The last message of a socket that the server closes."""
    messages = []
    with pytest.raises(ConnectionClosed):
        while True:
            messages.append(json.loads(socket.recv(60)))
    return messages[-1]


class Browser:
    def __init__(self, server, name=None, passphrase=None):
        self.server, self.name = server, name
        self.cookie = secrets.token_urlsafe(32)
        self.http = new_device(server, self.cookie)
        if passphrase:
            self.do("/api/enter", passphrase=passphrase)
        if name:
            self.do("/me/name", name=name)

    def post(self, path, /, **body):
        return self.http.post(path, json=body)

    def do(self, path, /, **body):
        answer = self.post(path, **body)
        assert answer.is_success, answer.text
        return answer.json()

    def text(self, path):
        return self.http.get(path, headers={"accept": "text/html"}).text

    def become_host(self, capsys):
        assert admin(self.server, "host") == 0
        self.do("/join", code=re.search(r"code: (\S+)", capsys.readouterr().out)[1])
        return self

    def add(self, other, **choice):
        other.do("/join", code=self.do("/me/devices")["code"], **choice)
        return other

    def devices(self):
        return re.findall(r'name="device" value="(\w+)"', self.text("/me"))

    def tables(self):
        return set(re.findall(r'class="listing" href="/t/(\w+)"', self.text("/mine")))

    def open_table(self, *seats, **wish):
        """A duel in which seat 0 moves first, unless other seats are given."""
        duel = {"seats": ["human", "open"], "arrange": DUEL, "options": {"edition": "original"}}
        wish = {"seats": seats, **wish} if seats else duel
        names = [self.name] + [None] * (len(wish["seats"]) - 1)
        return self.do("/games/wands/tables", **{"names": names, **wish})["url"].removeprefix("/t/")

    def page(self, table_id):
        return Page(self.server, table_id, self.cookie)

    def sit_down(self, table_id):
        page = self.page(table_id)
        assert "refused" not in page.send("join", name=self.name or "")
        return page

    def save_set(self, name):
        self.do("/games/wands/cards/set", name=name, rows=[BOLT])
        return name

    def upload(self):
        return upload(self.http, (RECORDS / "format-1.json").read_bytes())

    def finish_lesson(self):
        assert self.do(LESSON[0], **LESSON[1])["done"]

    def handle(self):
        return self.data()["handle"]

    def archive(self):
        return ZipFile(BytesIO(self.http.get("/me/data").content))

    def data(self):
        return json.loads(self.archive().read("profile.json"))
