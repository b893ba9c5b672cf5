"""A table as a program sees it, and as a browser's page does."""

import json
import re
import secrets
import time
from pathlib import Path

import httpx
from websockets.sync.client import connect

RECORDS = Path(__file__).parents[1] / "fixtures" / "records"

# Seat 0 moves first, and every card that matters is known.
DUEL = {
    "hands": [["fireball", "zap", "insight"], ["dispel", "zap"]],
    "deck": ["meteor", "drain", "hex", "slumber", "mirror", "renewal"],
    "first": 0,
}

# Seat 0 could win with its Zap, draws cards instead, and is knocked out.
THROWN_AWAY = {
    "hands": [["zap", "insight"], ["meteor", "mirror"]],
    "deck": ["slumber", "hex", "hex", "renewal", "dispel"],
    "life": [1, 1],
    "first": 0,
}


def until(condition, seconds=60):
    """The condition's value once it is true. The limit only keeps a broken test from hanging."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return value


def pictures_of(show, known):
    """Each frame and then the position at rest, with `known` brought up to it as a page would."""
    if show["forget"]:
        known.clear()
    known.update(show["fragments"])
    for picture in (*show["frames"], show):
        known.update(picture["regions"])
        yield picture


def board_of(known, text="<@board>"):
    def filled(mark):
        return board_of(known, known[mark[1]] if mark[1] else known.get(mark[2], ""))

    return re.sub(r"<#(\w{12})>|<@([^<>]+)>", filled, text)


def unpack(show, known):
    """Give each frame and the position at rest its `board`, as the page does, and list them."""
    for picture in pictures_of(show, known):
        picture["board"] = board_of(known)
    return [picture["board"] for picture in (*show["frames"], show)]


def open_socket(server, path, **options):
    url = f"ws://127.0.0.1:{server.port}{path}"
    # Newer websockets warn unless it is entered, and older ones lack the `legacy` flag.
    return connect(url, proxy=None, max_size=None, max_queue=None, **options).__enter__()


def new_device(server, secret=None):
    """A client with a browser's cookie. It speaks plain HTTP, and certificates are slow to load."""
    client = httpx.Client(base_url=server.url, timeout=60, trust_env=False, verify=False)
    client.cookies.set("conjury_device", secret or secrets.token_urlsafe(32), "127.0.0.1")
    return client


def thrown_away(server, **request):
    """A finished table whose first move is a blunder."""
    table = Table(server, arrange=THROWN_AWAY, **{"names": ["Ada", "Bo"], "seed": 1, **request})
    table.play("play insight", "pass", "play meteor 0")
    assert table.read()["over"]
    return table


def upload(client, content):
    answer = client.post("/api/replays", content=content)
    assert answer.status_code == 201, answer.text
    return answer.json()["id"]


def reviewed(server, replay_id):
    route = f"/api/replays/{replay_id}/review"
    assert server.http.post(route).status_code in (200, 202)
    until(lambda: server.http.get(route).json()["status"] not in ("waiting", "running"))
    return server.http.get(route).json()["review"]


class Table:
    def __init__(self, server, seats=("human", "human"), game="wands", **request):
        self.server = server
        answer = server.http.post("/api/tables", json={"game": game, "seats": seats, **request})
        assert answer.status_code == 201, answer.text
        self.id, self.tokens = answer.json()["id"], answer.json()["tokens"]

    def call(self, method, route="", seat=None, **body):
        headers = {} if seat is None else {"authorization": f"Bearer {self.tokens[seat]}"}
        url = f"/api/tables/{self.id}{route}"
        return self.server.http.request(method, url, headers=headers, json=body or None)

    def read(self, seat=None):
        answer = self.call("GET", seat=seat)
        assert answer.status_code == 200, answer.text
        return answer.json()

    def post(self, route, seat, **body):
        return self.call("POST", route, seat, **{"ply": self.read()["ply"], **body})

    def play(self, *moves):
        for move in moves:
            answer = self.post("/moves", self.read()["to_move"], move=move)
            assert answer.status_code == 200, answer.text

    def await_person(self):
        """The spectator's document, once a person is to move or the game is over."""

        def ready():
            table = self.read()
            seat = None if table["over"] else table["seats"][table["to_move"]]
            by_bot = seat and (seat["bot"] or seat["stand_in"] or seat["resigned"])
            return None if by_bot else table

        return until(ready)

    def finish(self, rng):
        while not (table := self.await_person())["over"]:
            self.play(rng.choice(self.read(table["to_move"])["legal_moves"]))
        return table

    def live(self, seat=None):
        socket = open_socket(self.server, f"/api/tables/{self.id}/live")
        socket.send(json.dumps({"token": None if seat is None else self.tokens[seat]}))
        return socket

    def page(self, *seats):
        """A page on a new device, which takes these seats by their private links."""
        page = Page(self.server, self.id)
        for seat in seats:
            page.send("claim", token=self.tokens[seat])
        return page


class Page:
    """`frames` is all that it was sent, `shown` the last position and `room` the last room."""

    def __init__(self, server, table_id, device=None, **hello):
        self.device = device or secrets.token_urlsafe(32)
        cookie = {"cookie": f"conjury_device={self.device}"}
        self.socket = open_socket(server, f"/t/{table_id}/socket", additional_headers=cookie)
        self.socket.send(json.dumps(hello))
        self.frames, self.chat, self.boards, self.fragments = [], [], [], {}
        self.sync()

    def send(self, kind, **message):
        """Make a request, and return what came of it, by type."""
        self.socket.send(json.dumps({"type": kind, **message}))
        return self.sync()

    def move(self, *moves, **message):
        self.sync()
        return self.send("move", ply=self.shown["ply"], moves=moves, **message)

    def hints(self):
        """The answer, which comes in its own time."""
        self.sync()
        answer = self.send("hint", ply=self.shown["ply"]).get("hints")
        return answer or until(lambda: self.sync().get("hints"))

    def sync(self):
        self.socket.send('{"type": "ping"}')
        received = {}
        while (text := self.socket.recv(60)) != '{"type":"pong"}':
            self.frames.append(text)
            message = json.loads(text)
            received[message["type"]] = message
            self.chat += message["lines"] if message["type"] == "chat" else []
            if message["type"] == "show":
                self.boards += unpack(message, self.fragments)
                self.shown = message
            self.room = message.get("room") or getattr(self, "room", None)
        return received

    def close(self):
        self.socket.close()
