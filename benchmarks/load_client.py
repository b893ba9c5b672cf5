"""The people of the load benchmark. They share the machine with the server, so they are lean."""

import asyncio
import csv
import gc
import json
import random
import resource
import secrets
from collections.abc import Coroutine
from dataclasses import dataclass, field
from pathlib import Path
from time import perf_counter
from typing import Any

from websockets.asyncio.client import ClientConnection, connect

INTERVAL = 2.0
GIVE_UP_AFTER = 20.0
AT_ONCE = 20  # requests in flight while setting up

Json = dict[str, Any]


@dataclass
class Tally:
    delays: list[float] = field(default_factory=list)
    unanswered: int = 0
    plies: dict[str, int] = field(default_factory=dict)  # the last that each table acknowledged


@dataclass
class Player:
    socket: ClientConnection
    token: str = ""
    shown: Json = field(default_factory=dict)

    async def reach(self, ply: int) -> None:
        """Read until the table is shown at this ply, or a later one."""
        while self.shown.get("ply", -1) < ply:
            message = json.loads(await self.socket.recv())
            if "ply" in message:
                self.shown = message

    def choices(self) -> list[list[str]]:
        if offer := self.shown.get("offer"):
            return [gesture["moves"] for gesture in offer["gestures"]] or [offer["automatic"]]
        return [[move] for move in self.shown.get("legal_moves", ())]


class Crowd:
    """With `other_port`, the two people of each table are on different servers."""

    def __init__(self, port: int, game: str, pages: bool, other_port: int | None = None) -> None:
        self.ports = (port, other_port or port)
        self.game = game
        self.pages = pages
        self.tally = Tally()
        self._seated: list[tuple[str, list[Player]]] = []
        self._staying: list[Player] = []  # hanging up would be counted against the moves
        self._rng = random.Random(1)
        self._gate = asyncio.Semaphore(AT_ONCE)
        _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 8192) if most > 0 else 8192, most))

    async def open_tables(self, count: int, seats: list[str], **more: object) -> list[str]:
        made = await asyncio.gather(*(self._create(seats, **more) for _ in range(count)))
        return [table["id"] for table in made]

    async def sit(self, tables: int) -> None:
        self._seated = await asyncio.gather(*(self._sit() for _ in range(tables)))

    async def play(self, seconds: float, others: list[Coroutine[None, None, None]]) -> Tally:
        """Play at every table, while `others` load the server in their own ways."""
        tasks = [asyncio.create_task(other) for other in others]
        gc.disable()  # a pause here would be counted against the server
        start = perf_counter() + 0.5
        await asyncio.gather(*(self._play(*table, start, seconds) for table in self._seated))
        gc.enable()
        for task in tasks:
            if not task.cancel():
                task.result()  # it should have run for ever
        return self.tally

    async def keep_bots_busy(self) -> None:
        while True:
            table = await self._create(["hard", "hard"])
            while not (await self._request("GET", f"/{table['id']}"))["over"]:
                await asyncio.sleep(INTERVAL)

    async def watch_huge_stacks(self, cards: Path) -> None:
        """Have a page watch eight bots whose cards pile up hundreds deep, and then all resolve."""
        with cards.open(encoding="utf-8", newline="") as file:
            options = {"hand": 20, "cards": list(csv.DictReader(file))}
        while True:
            table = await self._create(["random"] * 8, game="wands", seed=1, options=options)
            watcher = Player(
                await self._open(f"/t/{table['id']}/socket", {"watch": True}, self.ports[0])
            )
            while "result" not in watcher.shown:
                await watcher.reach(watcher.shown.get("ply", -1) + 1)
            await watcher.socket.close()

    async def missing(self, tally: Tally) -> int:
        """How many acknowledged moves this server does not have."""
        lost = 0
        for table_id, ply in tally.plies.items():
            lost += max(0, ply - (await self._request("GET", f"/{table_id}"))["ply"])
        return lost

    async def _request(self, method: str, path: str, body: object = None, token: str = "") -> Json:
        content = b"" if body is None else json.dumps(body).encode()
        lines = [f"{method} /api/tables{path} HTTP/1.1", "Host: localhost", "Connection: close"]
        lines += [f"Content-Length: {len(content)}"] + [f"Authorization: Bearer {token}"] * bool(
            token
        )
        reader, writer = await asyncio.open_connection("127.0.0.1", random.choice(self.ports))
        writer.write("\r\n".join(lines).encode() + b"\r\n\r\n" + content)
        head, _, answer = (await reader.read()).partition(b"\r\n\r\n")
        writer.close()
        if not head.startswith(b"HTTP/1.1 20"):
            raise RuntimeError(f"{method} {path} was refused: {answer.decode()}")
        return json.loads(answer)

    async def _create(self, seats: list[str], **more: object) -> Json:
        async with self._gate:
            return await self._request("POST", "", {"game": self.game, "seats": seats, **more})

    async def _sit(self) -> tuple[str, list[Player]]:
        # Were the names alike at every table, so would more of the boards be than in real play.
        names = [secrets.token_hex(3) for _ in range(2)]
        table = await self._create(["human", "human"], names=names)
        async with self._gate:
            players = [
                await self._connect(table["id"], token, port)
                for token, port in zip(table["tokens"], random.sample(self.ports, 2), strict=True)
            ]
        return table["id"], players

    async def _open(self, path: str, hello: Json, port: int) -> ClientConnection:
        socket = await connect(
            f"ws://127.0.0.1:{port}{path}",
            additional_headers={"Cookie": f"conjury_device={secrets.token_urlsafe(32)}"},
            proxy=None,
            ping_interval=None,
            max_size=None,
        )
        await socket.send(json.dumps(hello))
        return socket

    async def _connect(self, table_id: str, token: str, port: int) -> Player:
        path = f"/t/{table_id}/socket" if self.pages else f"/api/tables/{table_id}/live"
        player = Player(await self._open(path, {"token": token}, port), token)
        if self.pages:
            await player.socket.send(json.dumps({"type": "claim", "token": token}))
        await player.reach(0)
        while self.pages and not player.shown["room"]["seated"]:
            player.shown = {}
            await player.reach(0)
        return player

    async def _play(
        self, table_id: str, players: list[Player], start: float, seconds: float
    ) -> None:
        due = start + self._rng.random() * INTERVAL
        while due < start + seconds:
            await asyncio.sleep(due - perf_counter())
            try:
                async with asyncio.timeout(GIVE_UP_AFTER):
                    await self._move(table_id, players, due)
            except TimeoutError:
                self.tally.unanswered += 1
                break
            if not any(player.choices() for player in players):
                await asyncio.gather(*(player.socket.close() for player in players))
                table_id, players = await self._sit()
            due += INTERVAL
        self._staying += players

    async def _move(self, table_id: str, players: list[Player], due: float) -> None:
        mover, other = players if players[0].choices() else players[::-1]
        ply = mover.shown["ply"]
        body = {"ply": ply, "moves": self._rng.choice(mover.choices())}
        if self.pages:
            sending = mover.socket.send(json.dumps({"type": "move", **body}))
        else:
            sending = self._request("POST", f"/{table_id}/moves", body, mover.token)
        sent = asyncio.ensure_future(sending)
        await other.reach(ply + 1)
        self.tally.delays.append(perf_counter() - due)
        await sent
        await mover.reach(ply + 1)
        self.tally.plies[table_id] = mover.shown["ply"]
