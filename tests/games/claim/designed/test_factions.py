"""Factions that a card file defines."""

import pytest

import conjury
from conjury.engine.core.rng import seeded
from conjury.engine.errors import CardFileError, OptionError
from conjury.engine.match import replay
from conjury.engine.records import parse_record
from conjury.games.claim import BOX
from conjury.games.claim.designed.notation import read_power
from conjury.games.claim.designed.shapes import SHAPES
from conjury.games.claim.mixes import FACTIONS
from conjury.lab.balance import Simulation
from conjury.testing import check_game, fingerprint, play, random_match

USUAL = conjury.load("claim").card_rows
PLURALS = {faction.id: faction.plural for faction in FACTIONS}


def faction(id="kraken", power="", copies=1, **cells):
    cards = [{"kind": "card", "faction": id, "value": n, "copies": copies} for n in range(10)]
    return [{"kind": "faction", "faction": id, "power": power, **cells}, *cards]


def load(*rows, **options):
    return conjury.load("claim", cards=[*rows, *USUAL], **options)


def faults(*rows, **options):
    with pytest.raises(CardFileError) as refusal:
        load(*rows, **options)
    return [fault.removeprefix("The card set, ") for fault in refusal.value.faults]


@pytest.mark.parametrize(
    ("published", "written"),
    [
        ("knight", "beats goblin"),
        ("undead", "scored early"),
        ("dwarf", "goes to loser"),
        ("doppelganger", "follows any"),
        ("dragon", "takes lead"),
        ("cyclops", "vote fewest"),
        ("basilisk", "captures equal"),
        ("unicorn", "other factions +1"),
        ("zombie", "seizes losers"),
        ("werewolf", "lowest wins without moon"),
        ("fire-elemental", "shows low or high"),
        ("demon", "shows odd or even"),
        ("trickster", "fakes"),
        ("ice-king", "leaves with ice-queen"),
        ("yeti", "passes lead"),
        ("frostbeast", "discards others"),
        ("pirate", "defects to navy"),
        ("octopus", "loses to strays 8"),
        ("angel", "twice if alone"),
        ("eagle", "not led twice"),
        ("pterosaur", "nothing from 7"),
        ("vulturekin", "vote scores discards 2"),
        ("sandworm", "led face down"),
        ("mermaid", "all cards −1"),
        ("tinkerer", "discarded ahead 4"),
        ("valkyrie", "follows above 3"),
        ("awakener", "scores discards 1"),
        ("satyr", "levels as prize"),
        ("automaton", "wins next trick"),
        ("bard", "vote run"),
        ("griffon", "same rank 5"),
        ("viking", "Twice  if matched"),
    ],
)
def test_a_published_power_can_be_written_as_data(published, written):
    (power,) = [each.power for each in FACTIONS if each.id == published]

    assert fingerprint(read_power(written, published, PLURALS).power) == fingerprint(power)


def test_its_name_looks_and_generated_text():
    rows = faction("sea-hag", "beats goblin; all cards -2", colour="Teal", emblem="octopus")
    hags = load(*rows).cards.factions[-1]

    assert (hags.name, hags.plural) == ("Sea Hag", "Sea Hags")
    assert (hags.colour, hags.emblem) == ("teal", "octopus")
    assert hags.text == (
        "Beats any lead of Goblins, though you must still follow if you can. "
        "All your cards get −2 for each of these that you have scored."
    )


def test_several_powers_all_act():
    game = load(*faction(power="beats goblin; goes to loser; vote fewest"), artifacts=False)
    hands, piles = [["goblin-9"], ["kraken-5"]], [[], ["kraken-1", "kraken-2"]]
    state = game.start(0, {"phase": 2, "first": 0, "hands": hands, "score_piles": piles})

    play(state, "play goblin-9", "play kraken-5")

    view = state.view(None)
    assert view["score_piles"] == [["kraken-5"], ["kraken-1", "kraken-2", "goblin-9"]]
    assert view["votes"]["kraken"] == 0


def test_its_factions_and_those_that_they_name_go_into_the_deck_first():
    def mix(power):
        return load(*faction(power=power)).options["factions"]

    assert mix("") == ["goblin", "knight", "kraken", "wizard", "druid"]
    assert mix("beats gnome; leaves with troll") == ["gnome", "giant", "kraken", "troll", "wizard"]


def test_the_option_factions_takes_its_id_or_leaves_it_out():
    mix = ["gnome", "giant", "troll", "seer"]

    assert load(*faction(), factions=[*mix, "Kraken"]).cards.factions[-1].id == "kraken"
    assert "kraken-0" not in load(*faction(), factions=[*mix, "dwarf"]).cards.ids
    with pytest.raises(OptionError, match=r'not one of the factions. Did you mean "kraken"'):
        load(*faction(), factions=[*mix, "krakn"])


def test_a_record_carries_it_and_bots_play_it():
    game = load(*faction(power="shows odd or even; tokens 3", name="Krake", plural="Kraken"))
    match = random_match(game, 1)

    again = replay(parse_record(match.record().dumps())).state

    assert fingerprint(again) == fingerprint(match.state)
    state = game.start(2)
    for level in ("easy", "medium", "hard"):
        assert conjury.bot(level, 0, iterations=10).choose(state.seen_by(state.to_move())) >= 0


def test_a_balance_report_deals_it_when_its_set_is_compared_with_the_usual_one():
    game, rows = conjury.load("claim", artifacts=False), faction(power="shows odd or even")

    report = Simulation(game, 4, against=[*rows, *USUAL]).run(workers=1)

    assert {"Kraken", "Kraken (odd)"} <= set(report.against.added)
    assert "Shapeshifter" in report.against.removed


@pytest.mark.parametrize(
    ("cells", "fault"),
    [
        ({"power": "vote fewst"}, 'Did you mean "vote fewest"?'),
        ({"power": "beats goblins"}, '"goblins" is not a faction. Did you mean "goblin"?'),
        ({"power": "beats"}, '"beats" needs another faction. Write "beats goblin", say.'),
        ({"power": "beats kraken"}, '"beats" needs another faction, not "kraken".'),
        ({"power": "tokens 100"}, '"tokens" needs a number from 1 to 99, not "100".'),
        ({"power": "all cards 0"}, '"all cards 0" changes nothing. Write "all cards -1", say.'),
        ({"power": "vote run; vote fewest"}, "both say who gets the vote. Keep one of them."),
        ({"power": "tokens 2; tokens 3"}, '"tokens 3" repeats "tokens 2". Keep one of them.'),
        ({"power": "fakes; vote run; takes lead; lowest wins"}, "Remove 1."),
        ({"colour": "gren"}, 'Did you mean "green"?'),
        ({"emblem": "owel"}, 'Did you mean "owl"?'),
        ({"name": "goblin"}, 'another faction is called "goblin". Choose another name.'),
        ({"plural": "x" * 25}, "up to 24 characters. Shorten it."),
        ({"value": "3"}, 'remove "3". Its cards go in rows of the kind "card".'),
    ],
)
def test_a_bad_definition_names_its_row_and_the_fix(cells, fault):
    (found,) = faults(*faction(**cells))

    assert found.startswith(f"row 1, {next(iter(cells))}: ") and fault in found


@pytest.mark.parametrize(
    ("id", "fault"),
    [
        ("goblin", '"goblin" is already part of the game. Write "goblin2", say.'),
        ("potion", '"potion" is already part of the game.'),
        ("Méer hag", 'Write "meer-hag", say.'),
        ('a"><b', 'Write "a-b", say.'),
    ],
)
def test_a_bad_id_is_met_with_one_that_would_do(id, fault):
    (found,) = faults(faction(id)[0])

    assert found.startswith("row 1, faction: ") and fault in found


def test_faults_between_rows_name_the_fix():
    definition, card, *_ = faction()

    assert "an earlier row defines" in faults(definition, card, definition)[0]
    assert 'or define it in a row of the kind "faction"' in faults(card)[0]
    assert "there are no Krakens. Add some" in faults(definition)[0]
    assert 'Move "fakes" to a row of the kind' in faults(definition, {**card, "power": "fakes"})[0]


def test_a_set_that_defines_no_faction_may_have_columns_of_those_names():
    sheet = BOX.card_format.open([{**row, "name": "Bob", "power": "high"} for row in USUAL])

    assert conjury.load("claim", cards=sheet).card_rows == USUAL
    assert sheet.notes[0].endswith('left out: "name" and "power".')


@pytest.mark.parametrize("seed", range(6))
def test_any_powers_together_keep_the_engines_promises(seed):
    """Between them, the seeds deal out every shape."""
    shapes, players = list(range(len(SHAPES))), 2 + seed % 3
    seeded(0).shuffle(shapes)
    rows = []
    for n in range(2):
        own = [SHAPES[place] for place in shapes[2 * seed + n :: 12]]
        phrases = {shape.topic or shape.notation: shape.example for shape in own}
        rows += faction(f"new{n}", "; ".join(phrases.values()), copies=1 + n)

    check_game(load(*rows, players=players, artifacts=seed < 2), [seed], every=25)
