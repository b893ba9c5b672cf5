import pytest

import conjury


@pytest.mark.parametrize("decks", [[["car-1a"]], [["car-1a"], None, None], [["car-1a"], [], []]])
def test_later_decks_may_be_left_out(decks):
    state = conjury.load("first-class").start(1, {"decks": decks, "drafted": []})

    assert state.view(0)["display"][0][0] == "car-1a"


def test_without_the_magician_baddies_must_be_empty():
    game = conjury.load("first-class", modules=["A", "B"])

    assert game.start(1, {"baddies": []}).view(0) == game.start(1, {}).view(0)
    with pytest.raises(conjury.ConjuryError, match="needs module G"):
        game.start(1, {"baddies": ["baddy-1"]})
