import json

import pytest

from conjury.engine.match import open_record


@pytest.mark.parametrize(
    ("flags", "keyboard", "edition"),
    [
        ("", True, "box"),
        ("--seats easy,human --seed 1", True, "box"),
        ("-o edition=homemade", True, "homemade"),
        ("", False, None),
        ("--json", True, None),
        ("--seats random,random", True, None),
    ],
)
def test_a_person_at_the_keyboard_gets_the_best_edition_and_a_script_what_it_always_got(
    run, flags, keyboard, edition
):
    run(f"play first-class --save game.json {flags}", "quit\n", keyboard=keyboard)

    assert open_record("game.json").record.options.get("edition") == edition


def test_export_and_print_take_an_edition(run):
    def sources(flags):
        cards = json.loads(run(f"cards export first-class --json {flags}").out)["cards"]
        return {row["source"] for row in cards}

    assert "transcribed" in sources("-o edition=box") - sources("")
    assert "each bonus city reached" in run("cards print first-class --plain -o edition=box").out


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("export first-class -o edition=bx", 'Did you mean "box"?'),
        ("print first-class mine.csv -o cards=other.csv", "FILE gives the cards"),
    ],
)
def test_a_choice_of_cards_that_cannot_be_followed_is_refused(run, line, said):
    assert said in " ".join(run(f"cards {line}").err.split())
