"""What people read of the example set: its faults, its log, its terminal and its hints."""

import pytest

import conjury
from conjury.coach.move_words import MoveWords
from conjury.engine.errors import CardFileError
from conjury.games.wands import BOX
from conjury.games.wands.notation import parse_effect
from conjury.testing import play
from tests.games.wands.situations import card_file, cast
from tests.games.wands.sorcery import names, offer, wands

ROUTINE = ("pass", "resolve", "draw", "turn")


@pytest.mark.parametrize(
    ("cells", "cure"),
    [
        ("spell,next,pay 2", 'Write "pay 2 life" or "pay 1 card"'),
        ("spell,next,cost 2 life; skip", 'Write a cost as "pay 2 life"'),
        ("spell,next,pay 2 life", "a cost needs an effect to pay for"),
        ("spell,next,pay 1 life per poison; skip", 'Write just "pay 1 life"'),
        ("spell,next,pay 2 life or skip", "between costs, or between effects"),
        ("spell,next,caster pay 1 life; skip", 'cannot take "pay"'),
        ("spell,next,damage 2 or", "an effect on each side"),
        ("spell,next,skip or skip", "the same option twice"),
        ("spell,next,skip or cure or look or reverse or draw 1", "up to 4 options. Remove 1"),
        ("spell,next,skip or cure; look or reverse", "only one of a card's effects"),
        ("spell,next,skip or cancel", 'only a counter can have "cancel"'),
        ("spell,next,damge 2 if poison", 'Did you mean "damage 2"'),
        ("spell,next,if poison: damage 3", "Put the condition after the effect"),
        ("spell,next,damage 3 if life <= 5", 'as in "if life at most 5"'),
        ("spell,next,damage 3 if life 5 or less", 'as in "if life at most 5"'),
        ("spell,next,damage 3 if life at most", '"at most" needs a number from 0 to 99'),
        ("spell,next,damage 3 if poison else damage 1", "Write two effects"),
        ("spell,next,damage 3 if poison in 2 turns", 'one "if", at its end'),
        ("spell,next,damage 3 if poisoned", 'Did you mean "if poison"'),
        ("spell,next,damage 3 if answering spell", 'only a counter can have "answering spell"'),
        ("counter,next,add skip if answering spell", "Remove the condition"),
        ("counter,next,damage 1 per answering spell", 'Write "if answering spell"'),
        ("spell,next,damage 1 per card", 'Did you mean "per card in hand"'),
        ("spell,next,damage 1 per wyvern", "Choose life, card in hand, "),
        ("spell,next,damage 1 for each poison", 'Write "per"'),
        ("spell,next,damage 1 per life per poison", 'Keep one "per"'),
        ("spell,next,damage 1 per caster opponent", 'Remove "caster"'),
        ("spell,next,skip per opponent", '"skip" has none'),
        ("spell,all,caster heal 1 per target life", "counts for one target"),
        ("spell,next,damage 1 in 10 turns", "from 1 to 9"),
        ("spell,next,damage 1 each turn", 'as in "heal 1 for 3 turns"'),
        ("spell,next,skip for 2 turns", '"skip; skip"'),
        ("spell,next,steal 1 in 2 turns", "cannot wait for a later turn"),
        ("spell,next,prevent 3 damage", '"shield 3"'),
        ("spell,next," + "draw 1 if caster card in hand at least 10;" * 7, "over the limit of 300"),
        ("spell,next,copy", 'Write "copy last"'),
        ("counter,next,add copy", 'cannot take "copy"'),
        ("spell,self,look if poison", "needs another player"),
        ("spell,self,recall spell", 'Did you mean "recall 1 spell"'),
        ("spell,self,recall 1 bomb", "can name blast, spell or counter"),
    ],
)
def test_bad_notation_is_refused_with_its_cure(cells, cure):
    kind, rest = cells.split(",", 1)
    with pytest.raises(CardFileError) as refusal:
        conjury.load("wands", cards=card_file(f"x,X,{kind},20,{rest}"))

    [fault] = refusal.value.faults
    assert cure in fault


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("Pay 2  Card", "pay 2 cards"),
        ("recall 2 card", "recall 2"),
        ("damage 1 per Cards in hand in 1 turns", "damage 1 in 1 turn per card in hand"),
        ("skip if shields at most 0", "skip if no shield"),
        ("skip, or cure", "skip or cure"),
    ],
)
def test_a_harmless_variant_is_read_and_written_clean(typed, clean):
    assert parse_effect(typed).notation() == clean


@pytest.mark.parametrize(
    ("moves", "viewer", "log"),
    [
        (
            ["play ward", "play blood-bolt 0"],
            0,
            "You cast Ward. You get 3 shield. Bo casts Blood Bolt at you. Bo pays 1 life, down to "
            "9. Your shield stops 3 damage, and is used up.",
        ),
        (
            ["play venom 1"],
            1,
            "Ada casts Venom at you. You get 3 poison. You lose 1 life to poison, down to 9.",
        ),
        (
            ["play time-bomb 1"],
            0,
            "You cast Time Bomb at Bo. Time Bomb waits on Bo. They lose 4 life in 2 turns.",
        ),
        (
            ["play fork option 2", "play mimic"],
            None,
            "Ada casts Crossroads. Chosen: Its caster gains 3 life. Bo answers Crossroads with "
            "Mimic. Bo copies Crossroads. Bo gains 3 life, up to 13. Ada gains 3 life, up to 13.",
        ),
        (
            ["play execute 1"],
            None,
            "Ada casts Execute at Bo. Bo loses 2 life, down to 8. "
            "A condition of Execute is not met.",
        ),
        (
            ["play scry 1"],
            0,
            "You cast Scry at Bo. You look at Bo's hand: Blood Bolt and Mimic. "
            "Bo loses 1 life, down to 9.",
        ),
        (
            ["play scry 1"],
            None,
            "Ada casts Scry at Bo. Ada looks at Bo's hand. Bo loses 1 life, down to 9.",
        ),
        (["play exhume"], 0, "You cast Exhume. The discards have nothing for you to take back."),
    ],
)
def test_the_log_tells_each_word_as_its_reader_may_know_it(moves, viewer, log):
    state = wands([[moves[0].split()[1]], ["blood-bolt", "mimic"]])
    presenter, events = BOX.presenter(state.game), cast(state, *moves)

    told = (e.seen_by(viewer) for e in events if e.kind not in ROUTINE)
    assert " ".join(presenter.narrate(event, names(state, viewer)) for event in told) == log


def test_the_terminal_shows_all_that_lasts_and_the_option_chosen():
    card = "doom,spell,next,shield 2; poison 3; damage 4 in 3 turns"
    state = wands([["doom", "hex"], ["fork"]], card)
    cast(state, "play doom")
    play(state, "play fork 0 option 1")

    lines = BOX.presenter(state.game).text(state.view(1), names(state, 1))

    assert lines[2:4] == [
        "  [1] Bo: 9 life, 1 card, 2 shield, 2 poison",
        "      Doom: You lose 4 life in 2 turns.",
    ]
    assert lines[4].startswith("Last Spell: Doom. The next player gets 2 shield.")
    assert "  Your Crossroads at Ada (Its target loses 2 life)" in lines


@pytest.mark.parametrize(
    ("effects", "line"),
    [
        ("pay 1 life; poison 2", "You pay 1 life, down to 9. Bo gets 2 poison."),
        ("pay 1 card; damage 1", "You must discard 1 card. Bo loses 1 life, down to 9."),
        ("look", "You look at Bo's hand."),
        ("discard 2; damage 1 per discarded card", "Bo must discard 2 cards. Bo loses 2 life, "),
        (
            "discard 2; damage 1 per discarded spell",
            "Bo must discard 2 cards. What follows depends on the cards in the discards.",
        ),
    ],
)
def test_a_hint_tells_what_is_sure_and_stops_where_hidden_cards_decide(effects, line):
    state = wands([["x"], ["drain", "zap", "hex"]], f"x,blast,next,{effects}")
    words = MoveWords(state.seen_by(0), names(state, 0))

    assert words.line(words.made(["play x"])).startswith(line)


def test_copying_away_the_last_life_is_questioned():
    state = wands([["blow"], ["encore"]], "blow,spell,self,damage 3", life=[9, 3])
    cast(state, "play blow")

    assert [g.moves for g in offer(state).gestures if g.question] == [["play encore 0"]]
