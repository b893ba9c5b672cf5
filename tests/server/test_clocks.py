"""Tables in this process, whose time the test moves on."""

import asyncio
from contextlib import closing
from dataclasses import replace

import pytest

from conjury.server.model import MoveOrigin
from conjury.server.refusal import Refusal
from conjury.server.settings import Limits, Settings
from conjury.server.store import Store
from conjury.server.tables import clock, play, registry, scheduler, seating, table
from conjury.server.tables.plan import plan_table
from tests.server.clients import DUEL, Table

THREE = {"hands": [["fireball"], ["dispel"], ["zap"]], "first": 0}
DAY = 86400


class Club:
    def __init__(self, folder, store, run):
        self.now = 1000.0
        self.folder, self.store, self.run = folder, store, run
        self.tables = run(self.start())

    async def start(self):
        tables = registry.TableRegistry(Settings(self.folder), self.store)
        tables.scheduler.tend = lambda table: None
        return tables

    def open(self, seconds, seats=("human",) * 3, arrange=THREE, **setup):
        wish = {"game": "wands", "seats": list(seats), "arrange": arrange, "clock": seconds}
        plan = plan_table(wish, Limits())
        self.table = self.run(
            self.tables.create(replace(plan, setup=replace(plan.setup, **setup)), [])
        )

    def move(self, name, after=0, origin=MoveOrigin.CHOSEN):
        self.now += after
        position = self.table.position
        self.run(play.make_moves(self.table, position.to_move, position.ply, [name], origin))

    def take_back(self, seat, after=0):
        self.now += after
        self.run(play.take_back(self.table, seat, self.table.position.ply))

    def restart(self):
        self.tables = self.run(self.start())
        self.table = self.run(self.tables.find(self.table.id))

    @property
    def left(self):
        return self.table.due_at(self.table.position) - self.now


@pytest.fixture
def club(tmp_path, monkeypatch):
    with closing(Store(tmp_path)) as store, asyncio.Runner() as runner:
        club = Club(tmp_path, store, runner.run)
        store.peers.up_since = club.now
        for module in (clock, play, registry, scheduler, seating, table):
            monkeypatch.setattr(module, "time", lambda: club.now)
        yield club


def test_the_first_player_is_on_the_clock_and_only_the_clock_replaces_them(club):
    club.open(3 * DAY)

    club.now += DAY

    assert club.left == 2 * DAY
    assert seating.may_be_replaced_at(club.table, Limits()) is None


def test_the_clock_starts_when_the_last_seat_is_taken(club):
    club.open(20, ["human", "open"], DUEL)
    club.now += DAY

    club.run(seating.fill_with_bots(club.table, "easy"))

    assert club.left == 20


def test_a_first_move_that_was_stored_without_a_clock_gets_a_whole_one(club):
    club.open(20, first_move_timed=False)
    club.now += DAY

    club.restart()

    assert club.left == 20


def test_a_take_back_leaves_the_time_that_was_left_even_across_a_restart(club):
    club.open(60)
    club.move("play fireball 1")
    club.move("pass", after=45)
    club.restart()

    club.take_back(1, after=30)

    assert club.left == 15
    club.move("pass", after=10)
    club.take_back(1)
    club.restart()
    assert club.left == 5


def test_time_spent_on_the_next_move_counts_against_one_taken_back(club):
    club.open(60, ["human", "easy"], DUEL)
    club.move("sacrifice", after=20)
    club.move("sacrifice", origin=MoveOrigin.SERVER)

    club.take_back(0, after=30)

    assert club.left == 10
    club.move("sacrifice")
    club.move("sacrifice", origin=MoveOrigin.SERVER)
    with pytest.raises(Refusal, match="time for that move has run out"):
        club.take_back(0, after=30)


def test_the_document_gives_the_clock_and_when_it_runs_out(server):
    timed, untimed = Table(server, arrange=DUEL, clock=DAY), Table(server)
    before = timed.read()

    timed.play("sacrifice")

    assert before["clock"] == DAY
    assert before["deadline"] < timed.read()["deadline"] < before["deadline"] + DAY
    assert (untimed.read()["clock"], untimed.read()["deadline"]) == (None, None)
