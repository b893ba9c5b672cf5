import random
from dataclasses import replace

import pytest

import conjury
from conjury.engine.player_names import PlayerNames
from conjury.engine.presenter import Presenter
from conjury.server.tables.loaded_games import load_new_game
from conjury.server.web.board.renderer import BoardRenderer

NAMES = ["<b>Ada</b>", 'Bo "the <b>old"', "Cy & co", "Di"]


def moments(loaded, seed, share):
    """A share of the frames and rests of a random game, each from one viewer's side."""
    rng, found = random.Random(seed), []

    def look(event, state):
        if rng.random() < share or state.is_over():
            viewer = rng.choice([*range(loaded.game.players), None])
            cast = PlayerNames(NAMES[: loaded.game.players], viewer)
            found.append((state.view(viewer), cast, event and event.seen_by(viewer)))

    state = loaded.game.start(seed)
    while not state.is_over():
        state.apply(rng.choice(state.legal_moves()), look)
        look(None, state)
    return found


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("game", conjury.game_names())
def test_every_board_keeps_names_as_text(game, players):
    loaded = load_new_game(game, {"players": players})
    shown = moments(loaded, players, 0.2)
    ours = BoardRenderer(loaded)
    boards = [str(ours.board(*moment)) for moment in shown]

    for board in boards:
        assert "&lt;b&gt;Ada" in board
        assert not any(name in board for name in NAMES[:3])
        assert " style=" not in board


@pytest.mark.parametrize(
    ("game", "secrets"),
    [
        (
            "wands",
            lambda loaded, view: [loaded.presenter.faces[card].name for card in view["hand"]],
        ),
        (
            "claim",
            lambda loaded, view: [loaded.presenter.faces.title(card) for card in view["hand"]],
        ),
        ("first-class", lambda loaded, view: []),
    ],
)
def test_a_board_laid_open_draws_every_hand(game, secrets):
    loaded, rng = load_new_game(game, {"players": 3}), random.Random(1)
    state, renderer = loaded.game.start(1), BoardRenderer(loaded)
    while not state.is_over():
        state.apply(rng.choice(state.legal_moves()))
        if rng.random() > 0.15:
            continue
        views = {seat: state.view(seat) for seat in (0, 1, 2, None)}
        seat = rng.choice(list(views))
        board = str(
            renderer.board(loaded.presenter.lay_open(views, seat), PlayerNames(NAMES[:3], seat))
        )

        assert all(name in board for n in range(3) for name in secrets(loaded, views[n]))
        assert "A secret game-end card" not in board
        assert 'class="fc-back"' not in board
        assert "secret artifact" not in board


def test_a_game_with_no_template_gets_a_plain_board_with_a_button_for_each_move():
    loaded = load_new_game("wands", {})
    game = loaded.box.open({})
    game.name = "bare"
    plain = replace(loaded, game=game, presenter=Presenter(game))
    state, cast = (
        game.start(1, {"hands": [["zap"], []], "deck": ["zap"], "first": 0}),
        PlayerNames(NAMES, 0),
    )

    offer = plain.presenter.offer(state.seen_by(0), state.view(0), cast, frozenset())

    board = str(BoardRenderer(plain).board(state.view(0), cast))

    assert 'data-thing="hand:zap"' in board
    assert "Deck size" in board
    assert "[" not in board
    assert [(gesture.label, gesture.clicks) for gesture in offer.gestures] == [
        ("Play zap 1", ["hand:zap"]),
        ("Sacrifice", []),
    ]


@pytest.mark.parametrize(
    ("event", "sentence"),
    [
        ({"kind": "load", "seat": 1, "crate": 3}, "Bo loads crate 3."),
        ({"kind": "cast_off", "seat": 0}, "You cast off."),
        (
            {"kind": "storm", "lost_crates": [1, 2], "wet": True},
            "Storm: lost crates 1, 2, wet yes.",
        ),
    ],
)
def test_a_game_with_no_words_of_its_own_gets_plain_sentences(event, sentence):
    assert (
        Presenter(conjury.load("wands")).narrate(event, PlayerNames(["Ada", "Bo"], 0)) == sentence
    )
