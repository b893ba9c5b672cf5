"""The terminal asks a gesture's question before it makes the move."""

import conjury
from conjury.engine.match import Match, open_record


def sit_down_with_one_life():
    deal = {"hands": [["zap"], []], "life": [1, 1], "first": 0}
    seats = [{"name": "Ada", "bot": None}, {"name": "Bo", "bot": "easy"}]
    Match(conjury.load("wands"), 1, deal).record(seats).save("game.json")


def test_a_person_who_does_not_say_yes_chooses_again(run):
    sit_down_with_one_life()

    played = run("play --resume game.json", "sacrifice\n\nplay zap 1\n", keyboard=True)

    assert "Sacrifice your last life?" in played.out
    assert open_record("game.json").record.moves == ["play zap 1"]


def test_a_person_who_says_yes_and_a_script_get_the_move(run):
    for typed, keyboard in [("sacrifice\nYes\n", True), ("sacrifice\n", False)]:
        sit_down_with_one_life()

        run("play --resume game.json", typed, keyboard=keyboard)

        assert open_record("game.json").record.moves == ["sacrifice"]
