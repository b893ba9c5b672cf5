"""`conjury cards`, and a set's journey from a file to a record and back."""

import csv
import io
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import conjury
from tests.cardfiles.workbooks import ods, xlsx
from tests.server.test_picture_files import picture

GAMES = ["wands", "claim", "first-class"]
HEADER = "id,name,kind,copies,target,effects,source\n"
MINE = f'{HEADER}bolt,\'=稲妻,blast,20,chosen,"damage 2; caster heal 1",designed\n'


def write(name, text):
    Path(name).write_text(text, "utf-8")


@pytest.mark.parametrize("game", GAMES)
def test_the_export_is_the_set_that_ships(run, game):
    exported = run(f"cards export {game}")

    assert exported.status == 0
    assert conjury.load(game, cards=exported.out).card_rows == conjury.load(game).card_rows


@pytest.mark.parametrize("game", GAMES)
def test_an_export_saved_by_a_spreadsheet_checks_as_the_same_csv(run, game):
    clean = run(f"cards export {game}").out
    grid = [
        [float(cell) if cell.lstrip("-").isdigit() else cell or None for cell in reversed(line)]
        for line in csv.reader(io.StringIO(clean))
    ]
    for save in (xlsx, ods):
        Path("mine").write_bytes(save(Cards=[["My cards"], [], *grid]))
        checked = run(f"cards check {game} mine")

        assert (checked.status, checked.out) == (0, clean)


def test_check_prints_a_messy_file_clean_and_says_what_it_left_out(run):
    write(
        "mine.csv",
        "Name;ID;Kind;Copies;Target;Effects;Source;Notes\n"
        '=稲妻; BOLT ;Blast;20,0;Chosen;"Damage 2;caster  heal 1";Designed;weak\n',
    )
    checked = run("cards check wands mine.csv")

    assert (checked.status, checked.out) == (0, MINE)
    assert 'left out: "Notes"' in checked.err


def test_check_refuses_an_effect_that_slid_into_the_source(run):
    write("mine.csv", f"{HEADER}a,A,spell,20,chosen,damage 1, heal 2\n")
    checked = run("cards check wands mine.csv")

    assert checked.status == 2
    assert 'row 2, source: "heal 2" looks like an effect' in checked.err


@pytest.mark.parametrize("game", GAMES)
def test_the_ending_chooses_xlsx(run, game):
    assert run(f"cards export {game} --output mine.XLSX").status == 0
    assert Path("mine.XLSX").read_bytes().startswith(b"PK")
    assert run(f"cards check {game} mine.XLSX").out == run(f"cards export {game}").out


@pytest.mark.parametrize("command", ["check", "print"])
def test_the_encoding_that_was_read_is_told_and_another_can_be_named(run, command):
    Path("mine.csv").write_bytes(MINE.replace("'=稲妻", "Błysk").encode("cp1250"))
    named = run(f"cards {command} wands mine.csv --encoding windows-1250")

    assert "read as Windows-1252" in run(f"cards {command} wands mine.csv").err
    assert "read as Windows-1250" in named.err
    assert "Błysk" in named.out


@pytest.mark.parametrize(
    "line",
    [
        "play wands --seats random,random -o cards=mine.csv",
        "arena wands --bots random,random --games 2 --workers 1 -o cards=mine.csv",
        "simulate wands --bots random --games 2 --workers 1 --against mine.csv",
    ],
)
def test_every_command_that_takes_cards_takes_their_encoding(run, line):
    Path("mine.csv").write_bytes(MINE.replace("'=稲妻", "Błysk").encode("cp1250"))

    assert "mine.csv is cut off, or is not in UTF-8" in run(f"{line} --encoding utf-8").err


def test_an_option_picks_the_edition_that_is_exported(run):
    run("cards export first-class -o edition=box --output box.xlsx")

    exported = conjury.load("first-class", cards="box.xlsx").card_rows
    assert exported == conjury.load("first-class", edition="box").card_rows


def test_check_reads_a_pipe_and_writes_utf_8_whatever_the_terminal_takes():
    command = [sys.executable, "-m", "conjury", "cards", "check", "wands", "-"]
    settings = {**os.environ, "PYTHONIOENCODING": "ascii"}

    assert (
        subprocess.check_output(command, input=MINE.encode("utf-16"), env=settings) == MINE.encode()
    )


def test_check_lists_every_fault_in_order_and_prints_no_set(run):
    write("mine.csv", HEADER + "".join(f"c{n},C,spell,x,self,damge 2,\n" for n in range(30)))
    checked = run("cards check wands mine.csv")
    as_json = run("cards check wands mine.csv --json")

    places = re.findall(r"mine\.csv, row (\d+), (\w+): ", checked.err)
    assert (checked.status, checked.out) == (2, "")
    assert places == [(str(n), column) for n in range(2, 32) for column in ("copies", "effects")]
    assert (as_json.status, len(json.loads(as_json.out)["faults"])) == (2, 60)


def test_check_judges_by_the_options_given(run):
    write("mine.csv", MINE)

    assert run("cards check wands mine.csv -o players=2").status == 0
    assert "too few to deal" in run("cards check wands mine.csv -o players=3").err


def test_a_set_travels_in_the_record_of_its_game(run):
    write("mine.csv", MINE)
    played = run("play wands --seats random,random --seed 1 -o cards=mine.csv --save game.json")
    Path("mine.csv").unlink()

    assert played.status == run("replay game.json").status == 0
    assert run("cards export wands --record game.json").out == MINE
    assert "not of Claim" in run("cards export claim --record game.json").err


def test_output_replaces_a_file_only_by_force(run):
    write("mine.csv", MINE)

    assert "already there" in run("cards export wands --output mine.csv").err
    assert Path("mine.csv").read_text("utf-8") == MINE
    assert run("cards check wands mine.csv --output mine.csv --force").status == 0
    assert Path("mine.csv").read_bytes() == MINE.encode("utf-8-sig")


@pytest.mark.parametrize(
    ("game", "copies"),
    [
        ("wands", 104),
        ("claim -o factions=goblin,knight,undead,dwarf,wizard", 52 + 10 + 18),
        ("first-class -o edition=box -o modules=A,B -o players=2", 120 + 21 + 55),
    ],
)
def test_print_has_every_copy_in_one_file_that_needs_no_other(run, game, copies):
    html = run(f"cards print {game}").out

    assert html.count('class="cut"') == copies
    assert html.count('class="paper"') == -(-copies // 9)
    assert set(re.findall(r'<use href="#([^"]+)"', html)) <= set(re.findall(r' id="([^"]+)"', html))
    assert not re.search(r'(src|href)="(?!#|data:)|url\((?!#|"?data:)|<script|@import', html)


def test_a_few_cards_print_by_themselves_and_their_names_stay_text(run):
    write("mine.csv", f"{HEADER}a,<script>x</script>,blast,2,self,heal 1,\n")

    for flag in ("", "--plain --force"):
        told = json.loads(run(f"cards print wands mine.csv --json {flag}").out)
        html = Path(told["file"]).read_text("utf-8")

        assert told == {"file": "wands-cards.html", "cards": 2, "sheets": 1}
        assert html.count("&lt;script&gt;x") == 2


def test_a_picture_beside_the_card_file_is_in_the_sheets_once(run):
    Path("set").mkdir()
    Path("set/owl.png").write_bytes(picture())
    rows = "a,A,blast,20,self,heal 1,,owl.png\nb,Not printed,blast,0,self,heal 1,,none.png\n"
    write("set/mine.csv", f"{HEADER.strip()},art\n{rows}")
    html = run("cards print wands set/mine.csv").out

    assert html.count('class="own-picture picture-0"') == 20
    assert html.count("data:image/jpeg") == 1


def test_what_is_no_picture_stops_printing_but_not_playing(run):
    write("owl.png", "not yet drawn")
    write("mine.csv", f"{HEADER.strip()},art\na,A,blast,20,self,heal 1,,owl.png\n")
    printed = run("cards print wands mine.csv --output mine.pdf")
    checked = run("cards check wands mine.csv")

    assert (printed.status, checked.status, Path("mine.pdf").exists()) == (2, 0, False)
    for outcome in (printed, checked):
        assert 'mine.csv, row 2, art: "owl.png" is not a PNG' in outcome.err


def test_a_heading_is_not_printed_and_a_name_stays_out_of_the_cards_words(run):
    columns = "id,name,kind,module,deck,copies,value,symbol,condition,effects\n"
    write("mine.csv", f"{columns},Deck 1\na,Paris: Est,car,base,1,1,,,,car 2\n")
    html = run("cards print first-class mine.csv").out

    assert re.findall(r'class="fc-print-words">([^<]*)', html) == ["2 new cars."]
    assert html.count('class="cut"') == 1


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("export wnads", 'Did you mean "wands"?'),
        ("export wands --output no/such/folder.csv", "Cannot write"),
        ("export wands --output mine.pdf", "ends in .xlsx or .csv"),
        ("check wands zero.csv -o hand=0 --output mine.ods", "ends in .xlsx or .csv"),
        ("print wands --output sheets.png", "ends in .html, .pdf, .zip or .tts.zip"),
        ("check wands zero.csv --encoding klingon", "is not an encoding"),
        ("check wands none.csv", "Cannot read the card file"),
        ("check claim zero.csv", 'has no column "faction"'),
        ("check wands zero.csv -o cards=x", "leave out -o cards"),
        ("print wands --paper a3", "not a size of paper"),
        ("print wands zero.csv", "nothing to print"),
    ],
)
def test_bad_input_names_its_cause(run, line, cause):
    write("zero.csv", MINE.replace(",20,", ",0,"))
    outcome = run(f"cards {line}")

    assert (outcome.status, outcome.out) == (2, "")
    assert cause in outcome.err


@pytest.mark.parametrize("line", ["export ferry", "check ferry a.csv", "print ferry"])
def test_a_game_without_card_files_says_so(run, ferry, line):
    outcome = run(f"cards {line}")

    assert outcome.status == 2
    assert "Ferry has no card files" in outcome.err
