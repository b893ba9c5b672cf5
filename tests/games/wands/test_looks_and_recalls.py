"""`look` and `recall`, and who knows what afterwards. Every drawn card is a Hex."""

import pytest

from conjury.engine import IllegalMove
from conjury.games.wands import BOX
from conjury.testing import choices, play
from conjury.testing.fingerprint import fingerprint
from tests.games.wands.situations import asked, cast, hand
from tests.games.wands.sorcery import shown, wands
from tests.games.wands.wider import seen

DUMP = "dump,blast,self,discard all; recall 1"


def imagined(state, viewer, seat):
    return [hand(state.sample(viewer, seed), seat) for seed in range(20)]


def test_only_the_looker_learns_the_hand():
    state = wands([["scry"], ["zap"], ["meteor", "drain"]])

    events = play(state, "play scry 2")

    assert [seen(state, s) for s in (0, 1, 2, None)] == [["drain: 2", "meteor: 2"], [], [], []]
    assert imagined(state, 0, 2) == [["drain", "meteor"]] * 20
    assert not any("meteor" in str(e.seen_by(s)) for e in events for s in (1, None))


@pytest.mark.parametrize("viewer", [1, None])
def test_what_others_know_after_a_look_is_the_same_whatever_was_seen(viewer):
    one, other = (wands([["scry"], ["zap"], [card]]) for card in ("meteor", "drain"))

    play(one, "play scry 2")
    play(other, "play scry 2")

    assert fingerprint(one.seen_by(viewer)) == fingerprint(other.seen_by(viewer))


def test_a_look_shows_nothing_that_is_drawn_afterwards():
    state = wands([["scry"], ["zap"]])

    play(state, "play scry 1")

    assert (seen(state, 0), hand(state, 1)) == (["zap: 1"], ["hex", "zap"])


def test_a_look_settles_where_a_stolen_card_went():
    hands = [["scry", "scry"], ["meteor", "zap"], ["filch"]]
    state = wands(hands, "filch,blast,chosen,steal 1")
    play(state, "play scry 1", "sacrifice", "play filch 1")
    assert seen(state, 0) == ["meteor: 1 2", "zap: 1 2"]

    play(state, "play scry 2")

    holders = {card: 1 if card in hand(state, 1) else 2 for card in ("meteor", "zap")}
    assert {f"{card}: {seat}" for card, seat in holders.items()} <= set(seen(state, 0))


def test_a_look_that_is_turned_on_its_caster_shows_nothing():
    state = wands([["x"], ["mirror", "zap"]], "x,spell,next,look")

    cast(state, "play x", "play mirror")

    assert (seen(state, 0), seen(state, 1)) == ([], [])


def test_a_card_taken_back_is_known_to_all_and_to_spectators():
    state = wands([["dump", "meteor"], [], []], DUMP)
    play(state, "play dump")
    assert choices(state) == {"take meteor", "take hex"}

    play(state, "take meteor")

    assert (hand(state, 0), shown(state, "discards")) == (["meteor"], ["hex", "dump"])
    for viewer in (1, 2, None):
        assert seen(state, viewer) == ["meteor: 0"]
        assert imagined(state, viewer, 0) == [["meteor"]] * 20


def test_a_card_that_recalls_cannot_be_recalled():
    state = wands([["dump", "exhume"], []], DUMP)

    play(state, "play dump")

    assert choices(state) == {"take hex"}
    with pytest.raises(IllegalMove, match="Exhume takes cards back, so it cannot be taken back"):
        state.play("take exhume")


def test_a_recall_of_one_kind_stops_when_there_is_no_more():
    state = wands([["x", "drain", "zap"], []], "x,blast,self,discard all; recall 3 spells")

    play(state, "play x")
    assert (choices(state), shown(state, "to_take")) == ({"take drain"}, 1)
    play(state, "take drain")

    assert asked(state) == {"seat": 1, "kind": "turn"}


def test_a_group_takes_in_the_direction_of_play_while_cards_last():
    state = wands([["x", "zap"], [], []], "x,blast,all,discard all; recall 1")

    play(state, "play x", "take zap", "take hex")

    assert ([hand(state, seat) for seat in (0, 2)], asked(state)["kind"]) == ([["zap"], []], "turn")


def test_a_counter_cannot_recall_the_card_that_it_answers():
    state = wands([["fireball"], ["x"]], "x,counter,self,cancel; recall 1")

    events = cast(state, "play fireball 1", "play x")

    assert [e.data for e in events if e.kind == "take"] == [{"seat": 1}]


def test_a_balance_report_counts_a_card_taken_back_as_one_more_chance_to_play_it():
    state = wands([["dump", "meteor"], []], DUMP)
    game, moves = state.game, ["play dump", "take meteor", "sacrifice", "play meteor 1"]
    watch = BOX.survey(game).watch(state)
    play(state, *moves)

    watch.finish(state, [game.parse_move(move) for move in moves])

    assert (state.names(watch.had).count("meteor"), state.names(watch.used)) == (
        2,
        ["dump", "meteor"],
    )
