"""The engine's promises, for every player count, odd options and generated card sets."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import conjury
from conjury.testing import check_game
from tests.games.wands.situations import card_file

kinds = st.sampled_from(["blast", "spell", "counter"])
plain_effects = st.one_of(
    st.sampled_from(["skip", "reverse", "discard half"]),
    st.builds(
        "{} {}".format, st.sampled_from(["damage", "heal", "draw", "discard"]), st.integers(1, 4)
    ),
)
any_cards_effects = plain_effects | plain_effects.map("caster {}".format)
counter_effects = st.sampled_from(["cancel", "shift"]) | plain_effects.map("add {}".format)


@st.composite
def card_sets(draw):
    rows = []
    for number, kind in enumerate(["spell", "counter", *draw(st.lists(kinds, max_size=4))]):
        targets, effects = ["self", "next", "chosen", "others"], any_cards_effects
        if kind == "counter":
            targets, effects = ["answered", *targets], counter_effects | effects
        copies, target = draw(st.integers(4, 8)), draw(st.sampled_from(targets))
        text = "; ".join(draw(st.lists(effects, min_size=1, max_size=3)))
        rows.append(f"c{number},Card {number},{kind},{copies},{target},{text},")
    return card_file(*rows)


@pytest.mark.parametrize("players", range(2, 9))
def test_each_player_count_conforms(players):
    check_game(conjury.load("wands", players=players), seeds=[players], every=4 * players)


@pytest.mark.parametrize(
    "options",
    [
        {"life": 1, "players": 8},
        {"hand": 0, "life": 5},
        {"hand": 13, "players": 8, "max_turns": 12},
        {"hand": 50, "max_turns": 12},
        {"max_turns": 1},
    ],
    ids=str,
)
def test_odd_options_conform(options):
    check_game(conjury.load("wands", **options), seeds=range(2), every=8)


def test_an_arranged_game_conforms():
    arrange = {"hands": [["mirror"] * 4, ["zap"], []], "life": [3, 0, 4], "deck": ["forget"]}

    check_game(conjury.load("wands", players=3), arrange=arrange)


@settings(max_examples=200 if conjury.COMPILED else 40)
@given(card_sets(), st.integers(2, 4), st.integers(0, 2**130))
def test_generated_card_sets_conform_and_bots_can_play_them(cards, players, seed):
    game = conjury.load("wands", cards=cards, players=players, hand=2, life=5, max_turns=20)
    check_game(game, seeds=[seed], every=8)

    state, bot = game.start(seed), conjury.bot("easy", seed)
    while not state.is_over():
        state.apply(bot.choose(state.seen_by(state.to_move())))
