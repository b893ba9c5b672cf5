"""Bots leave a run of turns that gains them nothing."""

from itertools import groupby
from pathlib import Path

import pytest

import conjury
from conjury.engine.match import Match
from tests.games.wands.situations import card_file

AGAIN = (Path(__file__).parents[2] / "fixtures/cards/endless_extra_turns.csv").read_text("utf-8")
ZAP = "zap,Zap,blast,4,chosen,damage 1"


def runs_of_turns(level, cards, arrange=None, **options):
    """The length of each run of turns by one seat, and how the game ended."""
    match = Match(conjury.load("wands", cards=cards, **options), 1, arrange)
    bot = conjury.bot(level, 1, iterations=4)
    while (seat := match.state.to_move()) is not None:
        match.play(bot.choose(match.state.seen_by(seat)))
    turns = [e.data["seat"] for events in match.transcript for e in events if e.kind == "turn"]
    return [len(list(run)) for _, run in groupby(turns)], match.state.ending


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_a_bot_with_endless_extra_turns_gets_on_with_the_game(level):
    runs, ending = runs_of_turns(level, AGAIN)

    assert ending == "last standing"
    assert sorted(runs)[len(runs) // 2] <= 12


@pytest.mark.parametrize("level", ["medium", "hard"])
@pytest.mark.parametrize(
    "loop", ["self,reverse", "next,skip", "next,damage 1; heal 1; caster extra turn"]
)
def test_so_does_one_that_keeps_the_turn_in_any_other_way(level, loop):
    runs, ending = runs_of_turns(level, card_file(f"loop,Loop,blast,20,{loop}", ZAP), life=3)

    assert ending == "last standing"
    assert len(runs) > 2


def test_a_run_of_turns_that_does_damage_is_played_to_the_win():
    cards = card_file("flurry,Flurry,blast,20,next,damage 1; caster extra turn")

    assert runs_of_turns("medium", cards, life=30) == ([30], "last standing")


def test_a_bot_on_its_last_life_looks_through_the_whole_deck_for_a_way_out():
    deal = {"first": 0, "life": [1, 1], "hands": [["again"], []], "deck": ["again"] * 19}
    match = Match(conjury.load("wands", cards=AGAIN, hand=0), 1, deal)
    bot = conjury.bot("medium", 1)
    while not match.state.is_over():
        match.play(bot.choose(match.state.seen_by(0)))

    assert match.moves[-1] == "play zap 1"
