import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import conjury
from conjury.engine.match import Match, open_record
from conjury.lab import entrants
from tests.games.wands.situations import card_file

FIRST_CHOICES = "1\n" * 2000


def seat_people(hands, deck=("hex", "hex"), bots=(None, None)):
    """Writes game.json: an arranged game for `--resume`, with seat 0 to move."""
    match = Match(conjury.load("wands"), 1, {"hands": hands, "deck": deck, "first": 0})
    names = ["Ada", "Bo"]
    match.record([{"name": n, "bot": b} for n, b in zip(names, bots, strict=True)]).save(
        "game.json"
    )


@pytest.mark.parametrize("name", conjury.game_names())
def test_a_person_plays_a_whole_game_by_numbers_and_its_record_replays(run, name):
    played = run(f"play {name} --seats human,easy --seed 1 --save game.json", FIRST_CHOICES)

    assert played.status == 0
    assert open_record("game.json").state.is_over()
    assert run("replay game.json").status == 0


def test_a_seed_repeats_a_game_of_bots_exactly(run):
    line = "play wands --seats hard,ismcts,random --iterations 5 -o life=4 --json --seed"

    first, again, other = (json.loads(run(f"{line} {seed}").out) for seed in (7, 7, 8))

    assert first == again
    assert first["moves"] != other["moves"]
    assert (first["over"], first["seed"], sum(first["returns"])) == (True, "7", 1)
    assert first["options"] | {"players": 3, "life": 4} == first["options"]
    assert first["notes"] == {"chosen_seed": True}


def test_with_no_seed_each_game_gets_a_long_one_of_its_own(run):
    games = [json.loads(run("play wands --seats easy,easy --json").out) for _ in range(2)]

    assert games[0]["seed"] != games[1]["seed"]
    assert min(int(game["seed"]) for game in games) > 2**80
    assert games[0]["notes"] == {}


def test_no_bot_is_seeded_with_the_deals_seed_or_anothers(run, monkeypatch):
    seeds = []

    def bot(level, seed, **budget):
        seeds.append(seed)
        return conjury.bot(level, seed, **budget)

    monkeypatch.setattr(entrants, "bot", bot)
    run("play wands --seats easy,easy --seed 7")

    assert len(set(seeds)) == len(seeds) > 5
    assert min(seeds) > 2**80


def test_with_json_a_person_is_spoken_to_on_standard_error(run):
    played = run("play wands --seats human,random --seed 1 --json", FIRST_CHOICES)

    assert json.loads(played.out)["over"]
    assert "Your hand" in played.err


def test_without_seats_a_person_meets_bots(run):
    played = run("play wands -o players=3 --iterations 1 --json", "quit\n")

    assert [seat["bot"] for seat in json.loads(played.out)["seats"]] == [None, "medium", "medium"]


def test_a_bad_answer_is_explained_and_asked_for_again(run):
    seat_people([["zap"], []], bots=(None, "easy"))

    played = run("play --resume game.json", "0\n3\nplay hex\nsacrifize\n\n PLAY zap 1\nquit\n")

    for cause in ("no move 0", "no move 3", "only answer", 'mean "sacrifice"', "Type a number"):
        assert cause in played.out
    assert (played.status, open_record("game.json").record.moves[0]) == (0, "play zap 1")


def test_a_forced_pass_plays_itself_and_the_bots_hand_stays_hidden(run):
    seat_people([["zap"], ["inferno"]], deck=["zap", "mirror", "zap"], bots=(None, "easy"))

    played = run("play --resume game.json", "sacrifice\nquit\n")

    assert open_record("game.json").record.moves == ["sacrifice", "play inferno 0", "pass"]
    assert "Mirror" not in played.out


def test_people_at_one_terminal_get_a_curtain_even_for_a_forced_pass(run, monkeypatch):
    monkeypatch.setenv("TTY_COMPATIBLE", "1")
    monkeypatch.setenv("TERM", "xterm")
    seat_people([["fireball", "meteor"], ["renewal"]], deck=["zap", "insight"])

    played = run("play --resume game.json", "\nplay fireball 1\n\nquit\n", keyboard=True)

    _, adas, bos, last = played.out.split("\x1b[3J")
    curtain, _, behind = bos.partition("Press Enter")
    assert ("Meteor" in adas, "Renewal" in adas) == (True, False)
    assert ("Bo" in curtain, "Renewal" in curtain, "Insight" in curtain) == (True, False, False)
    assert behind.index("You pass") < behind.index("Renewal")
    assert "Meteor" not in bos
    assert not any(card in last for card in ("Meteor", "Renewal", "Insight"))


def test_a_game_whose_input_ends_is_saved_and_goes_on_as_if_unbroken(run):
    line = "play wands --seats human,easy --seed 5 --save"
    run(f"{line} whole.json", FIRST_CHOICES)

    stopped = run(f"{line} game.json", "1\n1\n")
    assert (stopped.status, open_record("game.json").record.result) == (2, None)
    assert "input ended" in stopped.err
    run("play --resume game.json", FIRST_CHOICES)

    assert Path("game.json").read_text() == Path("whole.json").read_text()


def test_an_unfinished_game_is_kept_even_without_save(run, tmp_path):
    played = run("play wands --seats human,easy --seed 5", "1\n")

    [kept] = (tmp_path / "data").rglob("*.json")
    assert str(kept) in played.out
    assert len(open_record(kept).record.moves) >= 2


def test_ctrl_c_in_the_middle_of_a_move_saves_the_game_up_to_it(run, monkeypatch):
    hear = Match._hear

    def interrupt_the_ending(match, event, state):
        if event.kind == "over":
            raise KeyboardInterrupt
        hear(match, event, state)

    with monkeypatch.context() as patch:
        patch.setattr(Match, "_hear", interrupt_the_ending)
        played = run("play wands --seats easy,easy --seed 1 --save game.json")

    record = open_record("game.json").record
    assert (played.status, record.result) == (130, None)
    assert len(record.moves) > 5


def test_ctrl_c_during_a_long_search_saves_the_game_without_a_traceback(tmp_path):
    line = "play wands --seats hard,hard --seconds 600 --seed 1 --save game.json"
    with subprocess.Popen(
        [sys.executable, "-m", "conjury", *line.split()],
        cwd=tmp_path,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    ) as process:
        try:
            next(line for line in process.stdout if "draws" in line)
            process.send_signal(signal.SIGINT)
            _, errors = process.communicate(timeout=120)
        finally:
            process.kill()

    assert process.returncode == 130
    assert "Traceback" not in errors
    assert errors.count("not compiled") == (0 if conjury.COMPILED else 1)
    assert open_record(tmp_path / "game.json").record.result is None


def test_a_cards_name_is_never_read_as_markup(run):
    Path("mine.csv").write_text(card_file("pow,[/b][red]:fire:,blast,30,next,damage 5"))

    played = run("play wands --seats human,easy -o cards=mine.csv --seed 1", FIRST_CHOICES)

    assert (played.status, "Cast [/b][red]:fire:" in played.out) == (0, True)


def test_a_terminal_that_knows_only_ascii_can_still_play(tmp_path):
    cards = tmp_path / "mine.csv"
    cards.write_text(card_file("pow,Éclair,blast,30,next,damage 5"), encoding="utf-8")

    played = subprocess.run(
        [
            sys.executable,
            "-m",
            "conjury",
            "play",
            "wands",
            "-o",
            f"cards={cards}",
            "--iterations=1",
        ],
        input=b"\xff\xfe\n" + FIRST_CHOICES.encode(),
        env=os.environ | {"PYTHONIOENCODING": "ascii"},
        capture_output=True,
    )

    assert (played.returncode, b"?clair" in played.stdout) == (0, True)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("", "Name a game"),
        ("wnads", 'Did you mean "wands"'),
        ("[/red]\x1b[2J", '"[/red]\\x1b[2J" is not a game'),
        ("wands --seats human,herd", 'Did you mean "hard"'),
        ("wands --seats human", "1 player, but Wands is for 2 to 8"),
        ("wands --seats easy,easy -o players=3", "the option players is 3"),
        ("wands -o players=9", "from 2 to 8"),
        ("wands -o lives=3", 'Did you mean "life"'),
        ("wands -o life", "KEY=VALUE"),
        ("wands -o life=3 -o life=4", "given twice"),
        ("wands -o cards=none.csv", "Cannot read the card file"),
        ("wands --seed -1", "0 or more"),
        ("wands --seed x", "Invalid value"),
        ("wands --seconds nan", "seconds must be"),
        ("wands --iterations 0", "iterations must be"),
        ("wands --save nowhere/game.json", "Cannot save"),
        ("wands --save game.pdf", "ends in .json"),
        ("wands --save .", "not a file"),
        ("wands --resume game.json", "from its record"),
        ("--resume none.json", "Cannot read"),
    ],
)
def test_bad_input_exits_2_before_any_game_starts(run, tmp_path, line, cause):
    played = run(f"play {line}", FIRST_CHOICES)

    assert (played.status, played.out) == (2, "")
    assert cause in played.err
    assert not list(tmp_path.iterdir())


def test_a_finished_game_cannot_be_resumed(run):
    run("play wands --seats easy,easy --save game.json")

    assert "That game is over" in run("play --resume game.json").err
