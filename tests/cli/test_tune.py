import json
from pathlib import Path

import pytest

from conjury.cardfiles.export import as_csv
from tests.lab.fixes.sets import DOOM, duel

QUICK = "--games 1000 --edits 1 --workers 1 -o hand=1 -o max_turns=2"


def write(game):
    text = as_csv(game.card_rows, list(game.card_rows[0]))
    Path("mine.csv").write_text(text, encoding="utf-8")
    return text


def test_the_edits_go_to_a_new_file_and_the_designers_is_untouched(run):
    text = write(duel(DOOM))

    said = run(f"tune wands mine.csv {QUICK} --output new.xlsx")

    new = json.loads(run("cards check wands new.xlsx --json").out)["cards"][2]["effects"]
    assert f'Doom, effects: "damage 8" becomes "{new}".' in said.out
    assert Path("mine.csv").read_text(encoding="utf-8") == text


def test_a_search_that_finds_nothing_says_so_and_writes_nothing(run):
    write(duel())

    said = run(f"tune wands mine.csv {QUICK} --output new.csv --json")

    found = json.loads(said.out)
    assert (said.status, found["found"], found["output"]) == (0, False, None)
    assert found["message"].startswith("No fix was found.")
    assert [path.name for path in Path().iterdir()] == ["mine.csv"]


def test_the_free_numbers_can_be_listed(run):
    listed = run("tune wands --list --free drain --keep copies").out

    assert [line.split() for line in listed.splitlines()[1:]] == [
        ["drain.effects.1", "damage", "1"],
        ["drain.effects.2", "caster", "heal", "1"],
    ]


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        ("mine.csv --output ./mine.csv --force", "--output and the card file both name"),
        ("-o cards=mine.csv --output mine.csv", "--output and the card file both name"),
        ("--output mine.csv", "is already there"),
        ("--output new.pdf", 'cannot write a ".pdf" file'),
        ("--output nowhere/new.csv", "its folder does not exist"),
        ("mine.csv -o cards=mine.csv", "leave out -o cards"),
        ("--games 10", "games must be"),
    ],
)
def test_what_cannot_be_done_is_refused_before_any_game(run, flags, said):
    text = write(duel(DOOM))

    refused = run(f"tune wands {flags}")

    assert refused.status == 2
    assert said in " ".join(refused.err.split())
    assert Path("mine.csv").read_text(encoding="utf-8") == text
