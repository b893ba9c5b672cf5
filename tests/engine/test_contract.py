"""The library as a caller meets it, above all with bad input."""

import copy
import json
import pickle
import subprocess
import sys

import pytest

import conjury
from conjury import ConjuryError, IllegalMove, MalformedMove
from conjury.engine.match import Match
from conjury.testing import fingerprint

GAME = conjury.load("wands")


class Int64:
    """Like NumPy's integers, it is no `int`, and has `__index__`."""

    def __init__(self, value):
        self.value = value

    def __index__(self):
        return self.value


class Array:
    def __index__(self):
        raise TypeError("only integer scalar arrays can be converted to a scalar index")


def test_an_integer_like_numpys_is_taken_wherever_an_int_is():
    game = conjury.load("wands", players=Int64(2))
    state, expected = game.start(Int64(7)), GAME.start(7)
    move = state.legal_moves()[0]

    state.apply(Int64(move))
    expected.apply(move)

    assert fingerprint(state) == fingerprint(expected)
    assert game.move_name(Int64(move)) == game.move_name(move)
    assert json.dumps(state.view(Int64(1))) == json.dumps(state.view(1))
    assert fingerprint(state.sample(Int64(1), Int64(3))) == fingerprint(state.sample(1, 3))
    assert fingerprint(state.seen_by(Int64(1)).sample(Int64(3))) == fingerprint(state.sample(1, 3))
    seen = state.seen_by(state.to_move())
    assert conjury.bot("hard", Int64(1), iterations=Int64(9)).choose(seen) in seen.legal_moves()


def test_a_match_given_such_integers_still_writes_its_record():
    match = Match(GAME, Int64(7), {"life": (Int64(3), 4), "first": Int64(0)})
    match.play(Int64(GAME.parse_move("sacrifice")))

    stored = json.loads(match.record().dumps())

    assert (stored["seed"], stored["moves"]) == ("7", ["sacrifice"])
    assert stored["arrange"] == {"life": [3, 4], "first": 0}


@pytest.mark.parametrize(
    "move", [-1, GAME.move_count, 2**70, True, 1.0, "sacrifice", None, Array()], ids=type
)
def test_what_is_no_move_is_malformed_and_changes_nothing(move):
    state = GAME.start(7)
    before = fingerprint(state)

    with pytest.raises(MalformedMove, match="whole number from 0"):
        state.apply(move)

    assert fingerprint(state) == before


def test_an_illegal_move_is_not_malformed_and_is_heard_by_nobody():
    heard = []

    with pytest.raises(IllegalMove) as refusal:
        GAME.start(7).play("pass", lambda event, _: heard.append(event))

    assert not isinstance(refusal.value, MalformedMove)
    assert heard == []


def test_a_moves_name_may_be_typed_loosely():
    assert GAME.move_name(GAME.parse_move("  PLAY  Zap\t1\n")) == "play zap 1"


def test_a_mistyped_move_gets_a_suggestion():
    with pytest.raises(MalformedMove, match='Did you mean "sacrifice"'):
        GAME.parse_move("sacrafice")


@pytest.mark.parametrize("text", ["", "\x1b[2J", "play \x07" + "x" * 9000, 3], ids=range(4))
def test_a_message_quotes_input_briefly_and_without_control_characters(text):
    with pytest.raises(MalformedMove) as refusal:
        GAME.parse_move(text)

    assert str(refusal.value).isprintable()
    assert len(str(refusal.value)) < 300


@pytest.mark.parametrize("seed", [-1, 1.5, "7", None, True])
def test_a_seed_is_a_non_negative_int(seed):
    with pytest.raises(ConjuryError, match="seed must be a whole number"):
        GAME.start(seed)


@pytest.mark.parametrize("seat", [-1, 2, "0", True])
def test_a_seat_out_of_range_sees_nothing(seat):
    state = GAME.start(7)

    for look in (state.view, state.seen_by, lambda seat: state.sample(seat, 0)):
        with pytest.raises(ConjuryError, match="seat must be"):
            look(seat)


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        ("wnads", {}, 'not a game. Did you mean "wands"'),
        (None, {}, "not a game"),
        ("wands", {"player": 3}, 'Did you mean "players"'),
        ("wands", {"players": "3"}, "whole number"),
        ("wands", {"cards": 3}, "must be a card file"),
    ],
)
def test_an_unknown_game_or_option_names_the_cause(name, options, cause):
    with pytest.raises(ConjuryError, match=cause):
        conjury.load(name, **options)


def test_changing_what_a_state_hands_out_does_not_change_it():
    state = GAME.start(7)
    before, legal = fingerprint(state), list(state.legal_moves())

    for handed in (state.legal_moves(), state.scores(), *state.view(0).values()):
        if isinstance(handed, list):
            handed.append(99)

    assert (fingerprint(state), state.legal_moves()) == (before, legal)


@pytest.mark.parametrize(
    "copier", [copy.copy, copy.deepcopy, lambda s: pickle.loads(pickle.dumps(s))]
)
def test_a_copy_plays_on_by_itself(copier):
    state = GAME.start(7)
    twin = copier(state)

    twin.play("sacrifice")

    assert (sum(state.scores()), sum(twin.scores())) == (20, 19)


def test_a_perspective_is_a_snapshot():
    state = GAME.start(7)
    seen, view = state.seen_by(0), state.view(0)

    state.play("sacrifice")

    assert seen.view() == view != state.view(0)


def test_a_listener_sees_each_frame_as_it_happens_and_is_then_let_go():
    state = GAME.start(7, {"hands": [["drain"], []], "first": 0})
    frames = []

    state.play("play drain 1", lambda event, now: frames.append((event.kind, now.scores())))
    state.play("sacrifice")

    assert frames[:4] == [
        ("cast", [10, 10]),
        ("resolve", [10, 10]),
        ("damage", [10, 9]),
        ("heal", [11, 9]),
    ]
    assert [kind for kind, _ in frames[4:]] == ["turn", "draw"]


def test_nobody_has_a_return_before_the_end():
    assert GAME.start(7).returns() == [0, 0]


def test_printing_a_state_gives_no_hand_away():
    text = str(GAME.start(7, {"hands": [["meteor"], ["meteor"]]}))

    assert "10 life" in text
    assert "meteor" not in text.lower()


def test_importing_conjury_loads_no_game_and_no_heavy_library():
    script = "import sys, conjury; print(*sys.modules)"

    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()

    heavy = {"fastapi", "jinja2", "numpy", "pydantic", "rich", "sqlalchemy", "typer", "uvicorn"}
    assert "conjury.engine" in loaded
    assert not {*heavy, "conjury.server", "conjury.games.wands.cardfile"} & set(loaded)
