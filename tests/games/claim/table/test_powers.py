"""What the table shows and says of the powers of the further boxes."""

import pytest

import conjury
from conjury.engine.core.rng import seeded
from conjury.games.claim import BOX
from conjury.games.claim.mixes import random_mix
from conjury.server.tables.loaded_games import loaded_game_of
from conjury.server.web.board.renderer import renderer_of
from conjury.testing import play
from tests.games.claim.helpers import battle, claim, trick
from tests.games.claim.table.test_table import RAW_ID, cast, offer, regions, told
from tests.games.claim.test_hints import hint


def html(state, seat):
    return str(renderer_of(loaded_game_of(state.game)).board(state.view(seat), cast(state, seat)))


def text(state, seat):
    return BOX.presenter(state.game).text(state.view(seat), cast(state, seat))


def pips(state, seat, faction):
    return [pip[1:] for pip in regions(state, seat)["pips", faction] if pip[2] != "unseen"]


def badges(state, seat=None):
    presenter, view = BOX.presenter(state.game), state.view(0)
    kept = presenter.keeps(view) if seat is None else presenter.keeps_at(view, seat)
    return [keep.label for keep in kept]


def buttons(state):
    return [gesture.label for gesture in offer(state).gestures if not gesture.clicks]


@pytest.mark.parametrize(
    ("lead", "answer", "why"),
    [
        ("werewolf-7", "werewolf-2", "with no moon the lowest wins, so 2 beats 7"),
        ("octopus-9", "dwarf-8", "8 or more of another faction beats a lead of Octopuses"),
        ("dwarf-4", "basilisk-4", "it made a capture, and so beats every card"),
        ("dwarf-4", "valkyrie-7", "it is high enough to follow, and 7 beats 4"),
        ("sun-monk-1", "sun-monk-9", "no Star Monks followed"),
    ],
)
def test_an_odd_win_has_its_reason(lead, answer, why):
    assert any(
        why in line for line in told(battle(lead, answer), 0, f"play {lead}", f"play {answer}")
    )


def test_a_satyr_as_the_prize_is_told_before_and_after_the_trick():
    state = claim("goblin-5 goblin-6", "goblin-1 dwarf-9", deck="satyr-0")
    trick(state, "goblin-5")

    assert badges(state) == ["Any card counts"]
    assert "With the Satyr as a prize, the highest wins" in offer(state).prompt
    assert "any card counts, and 9 beats 5" in told(state, 0, "play dwarf-9")[1]


def test_an_automatons_next_win_is_shown_until_it_comes():
    state = claim("automaton-9 goblin-0 goblin-1", "automaton-1 goblin-9 goblin-8", deck="dwarf-1")
    trick(state, "automaton-9", "automaton-1")
    assert (badges(state, 0), badges(state, 1)) == (["Sure win"], [])

    log = told(state, 0, "play goblin-0", "play goblin-9")

    assert "You win with Goblin 0: the Automaton's win made sure of this trick." in log
    assert badges(state, 0) == []


def test_the_moon_and_a_barred_eagle_are_shown():
    wolves = battle("werewolf-1 dwarf-1", "werewolf-2 dwarf-2")
    eagles = battle("eagle-9 eagle-8 dwarf-1", "eagle-1 dwarf-2 dwarf-3")
    assert (badges(wolves), badges(eagles)) == (["No moon: low Werewolves win"], [])

    trick(wolves, "werewolf-1", "werewolf-2")
    trick(eagles, "eagle-9", "eagle-1")

    assert (badges(wolves), badges(eagles)) == (["Moon: high Werewolves win"], ["No Eagle lead"])
    assert offer(eagles).prompt == "Your turn: lead any card but your Eagles."
    assert "Moon: the highest card wins a lead of Werewolves." in text(wolves, 0)


def test_standing_rank_changes_are_shown_beforehand_and_worked_out_when_played():
    state = battle("goblin-3", "goblin-1", piles=("unicorn-1 unicorn-2 mermaid-0 griffon-3", ""))

    assert sorted(badges(state, 0)) == ["+2", "+5 on 3", "−1"]
    assert told(state, 0, "play goblin-3") == [
        "You lead Goblin 3 (3 + 2 Unicorn − 1 Mermaid + 5 Griffon = 9)."
    ]


def test_a_trident_is_shown_and_named_in_the_sum():
    state = battle("fish-9 fish-8", "fish-1 fish-2")
    trick(state, "fish-9", "fish-1", "fish-8")

    assert badges(state, 1) == ["1"]
    assert told(state, 0, "play fish-2")[0] == "Bo plays Fish Person 2 (2 + 1 Trident = 3)."


def test_a_vampire_shows_its_tucked_cards_and_asks_before_it_loses_them():
    state = battle("vampire-5 goblin-9 vampire-9", "vampire-1 goblin-1 goblin-2")
    play(state, "play vampire-5", "play vampire-1", "display vampire-5")
    play(state, "play goblin-9", "play goblin-1", "tuck goblin-1", "pass")
    assert badges(state, 0) == ["5 + 1"]
    assert pips(state, 0, "goblin") == [("1", "side-0 void"), ("9", "side-0")]

    trick(state, "vampire-9", "goblin-2")

    questions = {gesture.moves[0]: gesture.question for gesture in offer(state).gestures}
    assert questions["display vampire-9"] == "That discards the tucked Goblin 1. Display it?"
    assert not questions["tuck goblin-2"]


@pytest.mark.parametrize(
    ("piles", "label", "cells"),
    [
        (("cyclops-1 cyclops-2", "cyclops-9"), "Cyclopes (fewest wins)", ["2", "★ 1"]),
        (("cyclops-1", "cyclops-9"), "Cyclopes (fewest wins)", ["★ 1 (lower card)", "1"]),
        (("bard-2 bard-3 bard-9", ""), "Bards (longest run)", ["★ 2 (2 to 3)", "–"]),
        (("angel-1 angel-2 dwarf-2", ""), "Angels", ["★ 3 (the 1 counted twice)", "0"]),
        (("pterosaur-7", "pterosaur-0"), "Pterosaurs", ["0 (the 7 not counted)", "★ 1"]),
        (("ice-king-4 ice-queen-4", "ice-king-1"), "Ice Kings", ["0 (the 4 paired off)", "★ 1"]),
        (("pirate-4 navy-4", ""), "Pirates", ["0 (the 4 lost to the Navy)", "0"]),
        (("pirate-4 navy-4", ""), "Navy", ["★ 2 (the 4 from the Pirates)", "0"]),
        (("trickster-3 trickster-3", ""), "Tricksters (without fakes)", ["★ 1", "0"]),
    ],
)
def test_the_result_says_how_a_vote_was_counted(piles, label, cells):
    state = battle("", "", piles=piles)

    assert dict(BOX.presenter(state.game).breakdown(state.view(0)))[label] == cells


def test_the_count_is_explained_during_play():
    state = battle("dwarf-1", "dwarf-2", piles=("viking-3 goblin-3 viking-5", ""))

    assert pips(state, 1, "viking") == [("3", "side-0 twice"), ("5", "side-0")]
    assert "The count for Ada is 3: the 3 counted twice." in regions(state, 1)["standing", "viking"]
    assert any("Vikings* 5 3 (the 3 counted twice: 3)" in line for line in text(state, 1))


def test_a_ghost_is_a_yes_or_a_no_and_its_hints_are_its_own():
    state = claim("ghost-9 dwarf-1", "goblin-1 dwarf-2", deck="knight-9")
    trick(state, "ghost-9", "goblin-1")

    assert buttons(state) == ["Keep Ghost 9", "Take Knight 9"]
    assert hint(state, "pass", worlds=1) == "The Ghost is discarded, and your follower is a prize."


def test_a_dark_elf_lays_out_the_score_pile_for_its_player_to_pick_from():
    state = battle("dark-elf-9 goblin-1", "dark-elf-1 goblin-2", piles=("knight-5 goblin-7", ""))
    trick(state, "dark-elf-9", "dark-elf-1")

    assert regions(state, 0)["slots"] == ("tray", ["goblin-7", "knight-5"])
    assert [g.clicks for g in offer(state).gestures] == [["scored:goblin-7"], ["scored:knight-5"]]


def test_boosts_are_one_thing_to_click_and_add_up():
    state = battle("dwarf-1", "dwarf-2", piles=("lightning-3 lightning-11", ""))
    boosts = [g.label for g in offer(state).gestures if g.clicks == ["boost"]]
    assert boosts == ["Discard the 3", "Discard the 11"] and 'thing="boost"' in html(state, 0)

    log = told(state, 0, "boost lightning-3", "boost lightning-11", "play dwarf-1")

    assert log[-1] == "You lead Dwarf 1 (1 + 2 Lightning = 3)."


def all_that_is_shown(state, seat):
    shown = [html(state, seat), text(state, seat)]
    if seat == state.to_move():
        made = offer(state)
        shown += [made, hint(state, made.gestures[0].moves[0], worlds=4)]
    return shown


@pytest.mark.parametrize("seat", [0, 1, None])
@pytest.mark.parametrize(
    ("faction", "ranks", "shown"), [("demon", (1, 9), "odd"), ("fire-elemental", (0, 4), "low")]
)
def test_nothing_tells_a_veiled_rank_even_to_its_holder(seat, faction, ranks, shown):
    states = [battle(f"{faction}-{rank} dwarf-1", f"{faction}-6 dwarf-2") for rank in ranks]
    assert all_that_is_shown(states[0], seat) == all_that_is_shown(states[1], seat)

    for state in states:
        trick(state, f"{faction}-{shown}")

    assert all_that_is_shown(states[0], seat) == all_that_is_shown(states[1], seat)
    assert (shown, "table") in pips(states[0], seat, faction)


def test_only_its_leader_sees_a_face_down_sandworm():
    states = [battle("sandworm-2 sandworm-8", "sandworm-5 dwarf-2") for _ in range(2)]
    trick(states[0], "sandworm-2")
    trick(states[1], "sandworm-8")

    for seat in (1, None):
        assert all_that_is_shown(states[0], seat) == all_that_is_shown(states[1], seat)
    assert pips(states[0], 1, "sandworm") == [("5", "hand"), ("?", "table")]
    assert pips(states[0], 0, "sandworm") == [("2", "table"), ("8", "hand")]


def look_at_every_frame(game, seed):
    """Play at random. No card is tracked twice, and no words show an id."""
    state, rng, presenter = game.start(seed), seeded(seed), BOX.presenter(game)

    def look(event, now):
        seat = [*range(game.players), None][rng.below(game.players + 1)]
        seen, names = event.seen_by(seat), cast(now, seat)
        assert not presenter.events.fault(seen)
        if presenter.pace(event.seen_by(None)):
            found = presenter.board_regions(now.view(seat), names, seen)
            assert not RAW_ID.search(f"{found['caption words']} {found.get('last verdict', '')}")
            assert not RAW_ID.search(" ".join(presenter.text(now.view(seat), names)))

    while not state.is_over():
        state.apply(state.random_move(rng), look)
    assert len(presenter.breakdown(state.view(0))) == len(game.cards.factions)


@pytest.mark.parametrize("seed", range(9))
def test_every_frame_of_a_random_mix_can_be_shown(seed):
    players = 2 + seed % 3
    factions = random_mix(players, seeded(100 + seed))

    look_at_every_frame(conjury.load("claim", players=players, factions=factions), seed)
