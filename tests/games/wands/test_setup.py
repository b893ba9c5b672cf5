"""Options, `arrange` and card files."""

import pytest

import conjury
from conjury.engine.errors import CardFileError, OptionError
from tests.games.wands.situations import card_file, hand, hand_sizes


def test_the_options_set_life_and_hand():
    state = conjury.load("wands", life=3, hand=2).start(0, {"first": 1})

    assert (state.scores(), hand_sizes(state)) == ([3, 3], [2, 3])


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"players": 1}, "from 2 to 8"),
        ({"players": 9}, "from 2 to 8"),
        ({"life": 0}, "life"),
        ({"hand": -1}, "hand"),
        ({"max_turns": 0}, "max_turns"),
        ({"players": 8, "hand": 14}, "104 cards are too few"),
    ],
)
def test_an_option_out_of_range_is_refused(options, cause):
    with pytest.raises(OptionError, match=cause):
        conjury.load("wands", **options)


def test_arranged_cards_come_out_of_the_set_and_the_seed_deals_the_rest():
    game = conjury.load("wands")
    arrange = {"deck": ["meteor"] * 4, "first": 0}

    states = [game.start(seed, arrange) for seed in range(20)]

    assert all((hand(s, 0) + hand(s, 1)).count("meteor") == 1 for s in states)
    assert all(sorted(s.inventory()) == sorted(game.start(0).inventory()) for s in states)
    assert len({tuple(hand(state, 1)) for state in states}) > 10


def test_starting_a_game_leaves_arrange_as_it_was():
    arrange = {"hands": [["zap", "hex"], []], "life": [3, 4], "first": 0}

    conjury.load("wands").start(0, arrange).play("play zap 1")

    assert arrange == {"hands": [["zap", "hex"], []], "life": [3, 4], "first": 0}


@pytest.mark.parametrize(
    ("arrange", "cause"),
    [
        ([], "must be a dict"),
        ({"hand": []}, 'Did you mean "hands"'),
        ({"hands": [["zap"]]}, "needs 2 entries"),
        ({"hands": ["zap", "hex"]}, "must be a list"),
        ({"hands": [["zapp"], []]}, 'Did you mean "zap"'),
        ({"hands": [[["zap"]], []]}, "not in this set"),
        ({"hands": [["meteor"] * 3, []], "deck": ["meteor"] * 2}, 'no "meteor" is left'),
        ({"life": [5]}, "needs 2 entries"),
        ({"life": [5, -1]}, "whole number"),
        ({"life": [5, 0]}, "two players alive"),
        ({"first": 2}, "from 0 to 1"),
        ({"first": True}, "whole number"),
    ],
)
def test_a_bad_arrangement_is_refused(arrange, cause):
    with pytest.raises(OptionError, match=cause):
        conjury.load("wands").start(0, arrange)


def test_a_player_who_is_out_cannot_go_first():
    with pytest.raises(OptionError, match="no life"):
        conjury.load("wands", players=3).start(0, {"life": [0, 1, 1], "first": 0})


def test_a_card_file_replaces_the_whole_set(tmp_path):
    path = tmp_path / "mine.csv"
    path.write_text(card_file("Pow,Pow!,BLAST,20,Next,Damage  10;,", "off,Off,spell,0,self,skip,"))
    state = conjury.load("wands", cards=path).start(0, {"first": 0})

    state.play("play pow")

    assert (state.inventory(), state.returns()) == (["pow"] * 20, [1, 0])


@pytest.mark.parametrize(
    ("row", "fault"),
    [
        (
            "x,X,blast,9,next,damge 2",
            'effects: "damge 2" is not an effect. Did you mean "damage 2"',
        ),
        ("x,X,blast,9,next,damage", "needs a number"),
        ("x,X,blast,9,next,damage 0", "needs a number"),
        ("x,X,blast,9,next,heal half", "needs a number"),
        ("x,X,blast,9,next,skip 2", "takes nothing after it"),
        ("x,X,blast,9,next,", "needs 1 to 8 effects"),
        ("x,X,spell,9,next,cancel", 'only a counter can have "cancel"'),
        ("x,X,blast,9,next,shift", 'only a counter can have "shift"'),
        ("x,X,spell,9,next,add draw 1", 'only a counter can have "add"'),
        ("x,X,spell,9,answered,draw 1", "target: only a counter"),
        ("x,X,spell,9,next,double", 'only a counter can have "double"'),
        ("x,X,spell,9,self,steal 1", "needs another player"),
        ("x,X,spell,9,next,caster swap hands", 'cannot take "swap"'),
        ("x,X,spell,9,next,steal 100", "from 1 to 99"),
        ("x,X,spell,9,next,discard random", 'Write "discard random 2"'),
        ("x,X,counter,9,self,add", "needs an effect after it"),
        ("x,X,trap,9,next,skip", 'kind: "trap" is not a kind'),
        ("x,X,blast,9,everyone,skip", '"everyone" is not a target. Did you mean "all"'),
        ("x,X,blast,-1,next,skip", "copies: this must be a whole number"),
        ("x,,blast,9,next,skip", "name: a card needs a name"),
        ("x y,X,blast,9,next,skip", "id: this must be one word"),
        ("ZAP,X,blast,9,next,skip", "used by an earlier row"),
    ],
)
def test_a_bad_row_is_refused_with_its_place_and_one_cause(row, fault):
    with pytest.raises(CardFileError) as refusal:
        conjury.load("wands", cards=card_file("zap,Zap,blast,20,next,damage 1", row))

    [message] = refusal.value.faults
    assert "row 3" in message
    assert fault in message


@pytest.mark.parametrize("outer", ["add", "caster"])
@pytest.mark.parametrize("inner", ["cancel", "shift", "double", "add draw 1", "caster draw 1"])
def test_add_and_caster_cannot_take_cancel_shift_add_or_caster(outer, inner):
    with pytest.raises(CardFileError, match=f'"{outer}" cannot take "{inner.split()[0]}"'):
        conjury.load("wands", cards=card_file(f"x,X,counter,20,answered,{outer} {inner}"))


def test_a_set_of_more_than_2000_cards_is_refused():
    rows = [f"c{number},C,blast,99,next,skip" for number in range(21)]

    with pytest.raises(CardFileError, match="2079 cards"):
        conjury.load("wands", cards=card_file(*rows))


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("draw 2 cards", "draw 2"),
        ("2 damage", "damage 2"),
        ("damage2", "damage 2"),
        ("heal three", "heal 3"),
        ("lose 2 life", "damage 2"),
        ("damage 1 and heal 2", "damage 1; heal 2"),
        ('"damage 1\nheal 2"', "damage 1; heal 2"),
        ("discard 2 at random", "discard random 2"),
        ("discard half your hand", "discard half"),
        ("swap", "swap hands"),
        ("extra-turn", "extra turn"),
        ("skip 2 turns", "skip; skip"),
        ("caster drw 1", "caster draw 1"),
        ("reflect", "shift"),
    ],
)
def test_a_slip_in_an_effect_is_met_with_what_was_meant(typed, meant):
    with pytest.raises(CardFileError, match=f'Did you mean "{meant}"'):
        conjury.load("wands", cards=card_file(f"x,X,counter,20,next,{typed}"))


def test_every_fault_is_reported_at_once_along_with_too_few_cards():
    cards = card_file("a,,spell,2,answered,damge 1; cancel", "a,B,trap,3,nxt,skip")

    with pytest.raises(CardFileError) as refusal:
        conjury.load("wands", cards=cards)

    *cells, short = refusal.value.faults
    assert [fault.split(": ")[0].partition(", ")[2] for fault in cells] == [
        *(f"row 2, {column}" for column in ("name", "target", "effects", "effects")),
        *(f"row 3, {column}" for column in ("id", "kind", "target")),
    ]
    assert "5 cards are too few to deal 7 each to 2 players. Add 9 more" in short


def test_effects_may_be_typed_in_wide_letters():
    game = conjury.load("wands", cards=card_file("x,X,spell,20,next,ｄａｍａｇｅ　１；heal 2"))

    assert game.card_rows[0]["effects"] == "damage 1; heal 2"


def test_too_few_cards_is_a_fault_of_the_options_too():
    with pytest.raises(OptionError, match="1 card is too few"):
        conjury.load("wands", cards=card_file("a,A,spell,1,next,skip"))
