"""The engine's promises, for every player count, odd options and generated card sets."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import conjury
from conjury.games.wands.notation import TERMS
from conjury.games.wands.rules.cards import Target
from conjury.testing import check_game, random_match
from tests.games.wands.situations import card_file
from tests.games.wands.wider import RESTLESS

kinds = st.sampled_from(["blast", "spell", "counter"])
amounts = st.sampled_from([1, 1, 2, 3, 99])
FOR_COUNTERS = ("cancel", "shift", "double")
BETWEEN_TWO = ("steal", "swap")


def effects_like(wanted):
    """Every word of the vocabulary is drawn on, so a new one is tested as soon as it is listed."""
    words = [
        t.notation for t in TERMS if "EFFECT" not in t.notation and wanted(t.notation.split()[0])
    ]
    return st.builds(lambda word, n: word.replace("N", str(n)), st.sampled_from(words), amounts)


own_effects = effects_like(lambda word: word not in FOR_COUNTERS + BETWEEN_TWO)
hand_overs = effects_like(lambda word: word in BETWEEN_TWO)
alterations = effects_like(lambda word: word in FOR_COUNTERS)


@st.composite
def card_sets(draw):
    rows = []
    for number, kind in enumerate(["spell", "counter", *draw(st.lists(kinds, max_size=4))]):
        targets = [t.value for t in Target if kind == "counter" or t is not Target.ANSWERED]
        copies, target = draw(st.integers(4, 8)), draw(st.sampled_from(targets))
        effects = [own_effects, own_effects, own_effects.map("caster {}".format)]
        effects += [hand_overs] * (target != "self")
        if kind == "counter":
            effects += [alterations, alterations, (own_effects | hand_overs).map("add {}".format)]
        effect = st.sampled_from(effects).flatmap(lambda strategy: strategy)
        text = "; ".join(draw(st.lists(effect, min_size=1, max_size=3)))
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
    check_game(game, seeds=[seed], every=6)

    state, bot = game.start(seed), conjury.bot("easy", seed)
    while not state.is_over():
        state.apply(bot.choose(state.seen_by(state.to_move())))


@pytest.mark.parametrize("players", [2, 3, 5])
def test_a_set_that_passes_cards_at_every_turn_leaks_none(players):
    game = conjury.load("wands", cards=RESTLESS, players=players, hand=3, life=4, max_turns=30)

    check_game(game, seeds=range(3 if conjury.COMPILED else 1), every=2)


@pytest.mark.parametrize(
    "rows",
    [
        ["a,A,blast,30,all,heal 99; extra turn; extra turn; draw 99"],
        ["a,A,blast,30,all,skip; skip; reverse; heal 1"],
        ["a,A,spell,9,all,heal 99; swap hands", "b,B,counter,30,all,double; double; add draw 99"],
        ["a,A,spell,9,all,draw 99; discard 99; heal 9", "b,B,counter,9,self,double; add skip"],
        ["a,A,counter,30,answered,cancel"],
    ],
    ids=["extra turns", "skips", "doubles", "churn", "nothing to cast"],
)
def test_a_set_built_to_go_on_for_ever_ends(rows):
    game = conjury.load("wands", cards=card_file(*rows), players=3, hand=3, max_turns=25)

    assert random_match(game, 0).state.view(None)["turn_number"] <= 25
