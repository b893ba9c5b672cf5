"""`copy` and `copy last`. Every drawn card is a Hex."""

from conjury.testing import choices, play
from tests.games.wands.situations import cast, hand_sizes
from tests.games.wands.sorcery import shown, wands


def test_a_copy_acts_first_for_its_copier_and_the_card_itself_still_acts():
    state = wands([["drain"], ["mimic"]])

    events = cast(state, "play drain 1", "play mimic")

    told = [(e.kind, e.data["seat"]) for e in events if e.kind in ("damage", "heal")]
    assert told == [("damage", 0), ("heal", 1), ("damage", 1), ("heal", 0)]


def test_a_card_meant_for_its_own_caster_is_copied_for_the_copier():
    state = wands([["renewal"], ["mimic"]])

    cast(state, "play renewal", "play mimic")

    assert state.scores() == [14, 14]


def test_a_copy_keeps_the_option_that_was_chosen():
    state = wands([["fork"], ["mimic"]])

    cast(state, "play fork option 2", "play mimic")

    assert state.scores() == [13, 13]


def test_a_copy_is_of_the_card_as_written_whatever_counters_did_to_it():
    state = wands([["fireball"], ["x"]], "x,counter,answered,double; add damage 3; cancel; copy")

    cast(state, "play fireball 1", "play x")

    assert state.scores() == [8, 10]


def test_a_copy_of_a_counter_leaves_out_what_acts_on_a_card():
    state = wands([["fireball", "mimic"], ["backfire"]])

    cast(state, "play fireball 1", "play backfire", "play mimic")

    assert state.scores() == [8, 8]


def test_a_copy_never_copies():
    state = wands([["fireball", "mimic"], ["mimic"]])

    events = cast(state, "play fireball 1", "play mimic", "play mimic")

    assert [e.kind for e in events if "cop" in e.kind] == ["uncopied", "copy"]


def test_a_copy_that_asks_is_finished_before_the_rest_of_its_card():
    cards = "a,spell,next,discard 1; damage 1", "b,counter,answered,copy; damage half"
    state = wands([["a", "zap"], ["b"]], *cards, life=[9, 9])

    cast(state, "play a", "play b")
    assert choices(state) == {"discard zap", "discard hex"}
    play(state, "discard zap")

    assert state.scores() == [4, 8]


def test_the_last_spell_is_of_an_earlier_turn_even_if_it_was_cancelled():
    state = wands([["inferno"], ["dispel", "encore"]])
    cast(state, "play inferno 1", "play dispel")
    assert shown(state, "last_spell")["card"] == "inferno"

    play(state, "play encore 0")

    assert state.scores() == [6, 10]


def test_no_blast_and_no_spell_that_copies_becomes_the_last_spell():
    state = wands([["fireball", "x"], ["zap"]], "x,spell,next,copy last; skip")

    for move in ("play fireball 1", "play zap 0", "play x"):
        cast(state, move)

    assert (shown(state, "last_spell")["card"], state.scores()) == ("fireball", [9, 6])


def test_before_any_spell_there_is_nothing_to_copy():
    state = wands([["encore"], ["zap"]])

    play(state, "play encore 1")

    assert (state.scores(), hand_sizes(state)) == ([10, 10], [1, 2])
