"""However deep the stack and however large the hands, a move is told and drawn within bounds."""

from pathlib import Path

import conjury
from conjury.engine.core.rng import seeded
from conjury.engine.player_names import PlayerNames
from conjury.games.wands import BOX
from conjury.games.wands.rules import stack
from conjury.server.tables.loaded_games import loaded_game_of
from conjury.server.web.board.renderer import BoardRenderer
from conjury.testing import play
from tests.games.wands.situations import all_pass, wands

HUGE = (Path(__file__).parents[2] / "fixtures/cards/huge_stack.csv").read_text("utf-8")
STORM = "storm,Storm,counter,99,all,double" + "; heal 1" * 7


def piled_up(depth):
    """Two players have answered a Fireball, and each other, with Storm after Storm."""
    hands = [["fireball", *["storm"] * (depth // 2)], ["storm"] * (depth // 2)]
    state = wands(hands, extra=[STORM])
    play(state, "play fireball 1", *["play storm"] * (depth - 1))
    return state


def deep_in_the_huge_set(depth):
    state = conjury.load("wands", players=8, hand=50, cards=HUGE).start(1)
    while len(state.stack) < depth:
        state.apply(state.legal_moves()[0])
    return state


def test_past_the_limit_each_card_is_told_by_where_it_leaves_the_players():
    rows = [STORM.replace("storm,", f"storm{n},") for n in range(3)]
    hand = [f"storm{n}" for n in range(3) for _ in range(49)]
    told = wands([["insight", *hand], hand], extra=rows)
    while told.view(None)["hand_sizes"][1] > 1:
        told.apply(told.legal_moves()[0])
    unheard = told.clone()

    events = all_pass(told)
    while unheard.stack:
        unheard.play("pass")

    heals = sum(event.kind == "heal" for event in events)
    summaries = [event for event in events if event.kind == "summary"]
    assert heals <= 2 * (stack.MOST_EFFECTS_TOLD + 64) < sum(told.scores())
    assert summaries[-1].data["life"] == told.scores()
    assert told.view(0) == unheard.view(0)
    assert BOX.presenter.events.fault(summaries[0].seen_by(None)) == ""
    said = BOX.presenter(told.game).narrate(summaries[-1].seen_by(0), PlayerNames(["A", "B"], 0))
    assert said.endswith("Life after it: you {} and B {}.".format(*told.scores()))


def test_the_board_of_a_deep_stack_shows_its_ends_and_a_large_hand_each_card_once():
    state = deep_in_the_huge_set(150)
    renderer = BoardRenderer(loaded_game_of(state.game))

    html = str(renderer.board(state.view(0), PlayerNames.numbered(8, 0)))

    assert html.count('class="w-casting') == 7
    assert "143 more" in html
    assert html.count('data-thing="card:') == len(set(state.view(0)["hand"])) < 6


def test_a_hint_tells_the_start_of_a_huge_stack():
    state = deep_in_the_huge_set(150)
    names = PlayerNames.numbered(8, state.to_move())
    world = state.seen_by(names.me).sample(0)

    line = BOX.coaching.explain(BOX.presenter(state.game), [world], ["pass"], names)

    assert line.endswith("More follows.")
    assert len(world.stack) > 100


def test_the_rule_of_thumb_weighs_only_the_top_of_a_deep_stack():
    def favourite(state):
        return state.game.strategy().rule_of_thumb(state, seeded(1))

    state = piled_up(60)
    altered = state.clone()
    altered.stack[:10] = [None] * 10  # weighing any of these would fail

    assert favourite(altered) == favourite(state)
