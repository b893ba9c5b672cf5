"""Someone who only looks on, as in a replay or a review, is never told that the mover is "you"."""

import re

import pytest

import conjury
from conjury import coach
from conjury.coach.move_words import MoveWords
from conjury.engine.core.rng import seeded
from conjury.engine.player_names import PlayerNames
from tests.coach.positions import thrown_away

QUOTED = re.compile("“.*?”")  # a card's own text speaks to whoever holds it
YOU = re.compile(r"\byou(r|rs|rself)?\b", re.IGNORECASE)


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("wands", {"players": 3}),
        pytest.param("claim", {"players": 4}, marks=pytest.mark.slow),
        pytest.param("first-class", {"modules": "B,G"}, marks=pytest.mark.slow),
        ("ferry", {}),
    ],
)
@pytest.mark.usefixtures("ferry")
def test_the_words_for_every_kind_of_move_name_the_mover(name, options):
    game = conjury.load(name, **options)
    state, rng, told = game.start(1), seeded(1), {}
    while (seat := state.to_move()) is not None:
        move = state.random_move(rng)
        kind = game.move_name(move).split()[0]
        told[kind] = told.get(kind, 0) + 1
        if told[kind] <= 4:
            names = PlayerNames(["Ada", "Bo", "Cy", "Di"][: game.players], seat, onlooker=True)
            words = MoveWords(state.seen_by(seat), names)
            gesture = words.completed(move)
            said = f"{words.label(gesture)}. {words.line(gesture)}"
            assert not YOU.search(QUOTED.sub("", said)), said
        state.apply(move)


def test_a_review_names_the_player_who_erred():
    (mistake,) = coach.review(thrown_away(), effort=0.1).mistakes

    assert mistake.better_line.endswith("Ada wins.")
