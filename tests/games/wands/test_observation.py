import re
from collections import Counter
from functools import partial

import pytest

import conjury
from conjury.testing import play
from tests.games.observations import check_against_views, field_names, observed
from tests.games.wands.sorcery import SORCERY
from tests.games.wands.wider import RESTLESS

RARE = {"draws_two", "cancelled"}  # in random games; tested below
WAITING = re.compile(r"(\D+)(?: (\d+))? (in|for) (\d) turns?")
SMALL_SET = """id,name,kind,copies,target,effects
jab,Jab,spell,5,chosen,damage 1
think,Think,spell,4,self,draw 2
curse,Curse,counter,3,answered,add discard 1; add damage 2
snub,Snub,counter,2,answered,cancel; discard 1
"""


def expect(game, expected, view):
    add, seat = expected.add, expected.seat
    cast = [casting["card"] for casting in view["stack"]]
    expected.each("hand", view["hand"])
    expected.each("discards", view["discards"])
    expected.each("stack", cast)
    deck = Counter({row["id"]: int(row["copies"]) for row in game.card_rows})
    expected.each("unseen", (deck - Counter(view["hand"] + view["discards"] + cast)).elements())
    for key in ("life", "hand_sizes", "skips", "draws_two"):
        for owner, amount in enumerate(view[key]):
            add(key, seat(owner), amount=amount)
    add("turn", seat(view["turn"]))
    add("reversed", amount=view["direction"] < 0)
    add("turns_left", amount=game.options["max_turns"] - view["turn_number"])
    add("deck_size", amount=view["deck_size"])
    add("to_discard", amount=view["to_discard"])
    doubles = any("double" in row["effects"] for row in game.card_rows)
    shown = [*enumerate(view["stack"][::-1][:5]), *(("bottom", c) for c in view["stack"][:1])]
    for depth, casting in shown:
        add("cast", depth, casting["card"])
        add("caster", depth, seat(casting["caster"]))
        expected.each("targets", map(seat, casting["targets"]), depth)
        add("cancelled", depth, amount=casting["cancelled"])
        expected.each("added", casting["added"], depth)
        add("times", depth, amount=casting.get("times", 1) * doubles)
        add("option", depth, casting.get("option"))
    add("paying", amount="paying" in view)
    add("to_take", amount=view.get("to_take", 0))
    for key in ("shields", "poison"):
        for owner, amount in enumerate(view.get(key, ())):
            add(key, seat(owner), amount=amount)
    for owner, waiting in enumerate(view.get("waiting", ())):
        for each in waiting:
            word, amount, timing, turns = WAITING.fullmatch(each["effect"]).groups()
            for ahead in range(1 if timing == "for" else int(turns), int(turns) + 1):
                add("waiting", seat(owner), ahead, word, amount=int(amount or 1))
    if last := view.get("last_spell"):
        add("last_spell", last["card"], last["option"] or 1)
    for owner, turns in enumerate(view["extra_turns"]):
        add("extra_turns", seat(owner), amount=turns)
    for clue in view["seen"]:
        for holder in clue["seats"]:
            add("seen" if len(clue["seats"]) == 1 else "maybe", seat(holder), clue["card"])


def check(game, seeds):
    return check_against_views(game, partial(expect, game), seeds, ["held", "last_in_order"])


def test_the_observation_says_what_the_view_says_and_uses_every_field():
    game = conjury.load("wands", players=8)

    assert check(game, range(2)) | RARE == field_names(game)


@pytest.mark.parametrize("options", [{}, {"players": 3, "hand": 2, "cards": SMALL_SET}])
def test_it_suits_other_options_and_cards(options):
    assert {"hand", "cast", "winners"} <= check(conjury.load("wands", **options), range(3))


def test_a_set_that_doubles_steals_and_gives_turns_has_fields_for_those():
    cards = RESTLESS + "i,I,blast,4,others,extra turn\nj,J,counter,6,self,double; discard 1\n"
    game = conjury.load("wands", players=3, hand=3, max_turns=40, cards=cards)

    assert {"times", "extra_turns", "last_in_order", "seen", "maybe"} <= check(game, range(2))


def test_the_example_set_has_fields_for_its_words():
    game = conjury.load("wands", players=4, cards=SORCERY)
    fields = {"option", "paying", "to_take", "shields", "poison", "waiting", "last_spell", "seen"}

    assert fields <= check(game, range(2))


def test_a_card_that_missed_the_reshuffle_is_known_to_be_in_a_hand():
    cards = "id,name,kind,copies,target,effects\njab,Jab,blast,2,chosen,damage 1\n"
    cards += "ward,Ward,counter,1,answered,cancel\n"
    game = conjury.load("wands", hand=1, cards=cards)
    state = game.start(0, {"hands": [["jab"], ["ward"]], "first": 0})
    assert "held[ward]" not in observed(state, 0)

    play(state, "play jab 1")

    assert observed(state, 0)["held[ward]"] == 1


def test_life_beyond_a_byte_is_kept_whole():
    assert observed(conjury.load("wands", life=999).start(0), 1)["life[you]"] == 999


def test_a_cancelled_card_and_an_emptied_hand_show_while_a_counter_still_acts():
    game = conjury.load("wands", hand=2, cards=SMALL_SET)
    state = game.start(0, {"hands": [["jab"], ["snub"]], "first": 0})

    play(state, "play jab 1", "play snub", "pass")

    assert {"cancelled[1]", "cancelled[bottom]", "draws_two[+1]"} <= set(observed(state, 0))
