"""The artifacts of the result, collecting and final windows."""

import pytest

import conjury
from conjury.testing import choices, play
from tests.games.claim.helpers import (
    battle,
    claim,
    hand,
    pass_until,
    piles,
    public,
    trick,
    uses,
)


def decided(state, *cards, seat=None, window="result"):
    trick(state, *cards)
    pass_until(state, window, seat)
    return state


def test_the_staff_gives_a_loser_the_lead_even_over_a_dragon():
    state = battle("dragon-9 goblin-1", "goblin-2 goblin-3", artifacts=("", "staff"))
    play(decided(state, "dragon-9", "goblin-2"), "use staff")

    assert state.to_move() == 1


def test_the_staff_works_in_the_last_trick_of_phase_1_but_not_of_the_game():
    early = decided(claim("goblin-9", "goblin-2", artifacts=("", "staff")), "goblin-9", "goblin-2")
    late = decided(battle("goblin-9", "goblin-2", artifacts=("", "staff")), "goblin-9", "goblin-2")

    assert (uses(early), uses(late)) == ({"staff"}, set())


def test_the_winners_partner_is_no_loser():
    hands = ("goblin-9 dwarf-1", "goblin-2 dwarf-2", "goblin-0 dwarf-3", "goblin-3 dwarf-4")
    state = battle(*hands, artifacts=("", "", "staff spear"))

    assert uses(decided(state, "goblin-9", "goblin-2", "goblin-0", "goblin-3")) == set()


def test_the_ball_offers_three_cards_once_the_window_has_closed():
    deck = "goblin-1 dwarf-1 dwarf-2 dwarf-3"
    state = claim("goblin-9", "goblin-2", deck=deck, artifacts=("crown", "ball"))
    play(decided(state, "goblin-9", "goblin-2", seat=1), "use ball")
    assert (state.to_move(), choices(state)) == (0, {"pass"})

    play(state, "pass")
    assert choices(state) == {"take dwarf-1", "take dwarf-2", "take dwarf-3"}
    events = play(state, "take dwarf-3")

    assert hand(state, 1) == ["dwarf-3"]
    assert any(event.chance for event in events)
    assert "dwarf" not in str([event.seen_by(0) for event in events])


def test_the_ball_shows_all_that_are_left_and_is_asked_even_for_one():
    cards = "kind,faction,value,copies\n" + "".join(
        f"card,{faction},1,1\n" for faction in ("goblin", "knight", "wizard", "druid", "undead")
    )
    factions = ["goblin", "knight", "wizard", "druid", "undead"]
    arrange = {
        "hands": [["wizard-1"], ["druid-1"]],
        "deck": ["goblin-1", "knight-1"],
        "score_piles": [["undead-1"], []],
        "artifacts": [[], ["ball"]],
        "first": 0,
    }
    state = conjury.load("claim", factions=factions, cards=cards).start(0, arrange)
    play(decided(state, "wizard-1", "druid-1"), "use ball")

    assert choices(state) == {"take knight-1"}


def test_a_seer_who_takes_the_top_card_leaves_nobody_to_use_the_ball():
    state = claim("seer-9", "seer-2", artifacts=("", "ball"))
    play(state, "play seer-9", "play seer-2", "pass", "take blind")

    assert (public(state)["window"], choices(state)) == ("result", {"pass"})


def test_the_horn_gives_everyone_their_own_cards_with_no_powers():
    state = battle("giant-5", "dwarf-1", piles=("", "gnome-5"), artifacts=("", "horn"))
    play(decided(state, "giant-5", "dwarf-1"), "use horn")

    assert piles(state) == ["giant-5", "dwarf-1 gnome-5"]


def test_after_the_horn_the_winner_leads_even_over_a_dragon():
    state = battle("goblin-9 goblin-1", "dragon-2 dwarf-3", artifacts=("horn",))
    play(decided(state, "goblin-9", "dragon-2"), "use horn")

    assert state.to_move() == 0


@pytest.mark.parametrize("order", [("use horn", "use staff"), ("use staff", "use horn")])
def test_the_staff_outranks_the_horn_in_either_order(order):
    state = battle("goblin-9 goblin-1", "goblin-2 dwarf-3", artifacts=("", "horn staff"))
    play(decided(state, "goblin-9", "goblin-2"), *order)

    assert state.to_move() == 1


def test_under_the_horn_waiting_trolls_go_on_waiting():
    state = battle("troll-9 troll-8 goblin-1", "troll-1 troll-2 goblin-2", artifacts=("horn",))
    trick(state, "troll-9", "troll-1")
    pass_until(state)
    play(decided(state, "troll-8", "troll-2"), "use horn")

    assert (piles(state), public(state)["waiting"]) == (["troll-8 troll-9", "troll-2"], ["troll-1"])


def test_under_the_horn_the_last_tricks_winner_still_takes_the_waiting_trolls():
    state = battle("troll-9 goblin-1", "troll-1 goblin-2", artifacts=("horn",))
    trick(state, "troll-9", "troll-1")
    pass_until(state)
    play(decided(state, "goblin-1", "goblin-2"), "use horn")

    assert piles(state) == ["goblin-1 troll-9", "goblin-2 troll-1"]


def test_the_horn_and_the_spear_reach_cards_set_aside_by_the_necklace():
    state = battle("goblin-9 goblin-8", "goblin-1 goblin-2", artifacts=("", "necklace horn spear"))
    play(state, "play goblin-9", "play goblin-1", "use necklace")
    play(decided(state, "goblin-8", "goblin-2"), "use spear goblin-9", "use horn")

    assert piles(state) == ["goblin-8", "goblin-1 goblin-2"]


def test_a_speared_wizard_has_already_won_its_potion():
    state = battle("wizard-9 goblin-1", "wizard-1 goblin-2", artifacts=("", "spear"))
    play(decided(state, "wizard-9", "wizard-1"), "use spear wizard-9")

    assert (piles(state), public(state)["seats"][0]["potions"]) == (["wizard-1", ""], 1)


def test_the_spear_takes_the_earlier_of_two_cards_alike():
    state = battle("goblin-0", "goblin-0", artifacts=("", "spear horn"))
    play(decided(state, "goblin-0", "goblin-0"), "use spear goblin-0", "use horn")

    assert piles(state) == ["", "goblin-0"]


def run_of(faction, count):
    return " ".join(f"{faction}-{rank}" for rank in range(count))


def test_the_lantern_shows_three_cards_to_the_winner_alone():
    state = battle(run_of("undead", 6), run_of("dwarf", 6), artifacts=("lantern",))
    play(decided(state, "undead-0", "dwarf-0"), "use lantern 1")

    known = state.view(0)["seats"][1]["known_hand"]
    assert len(known) == 3 and set(known) < set(hand(state, 1))
    assert public(state)["seats"][1]["known_hand"] == []


def test_the_lantern_needs_an_opponent_with_five_cards():
    state = battle(run_of("undead", 5), run_of("dwarf", 5), artifacts=("lantern",))

    assert uses(decided(state, "undead-0", "dwarf-0")) == set()


def test_the_fools_crystal_swaps_a_collected_card_for_one_already_in_hand():
    state = battle("goblin-9 dwarf-0", "goblin-1 goblin-2", artifacts=("fools-crystal",))
    play(decided(state, "goblin-9", "goblin-1", window="collecting"), "use fools-crystal goblin-9")
    assert choices(state) == {"give dwarf-0"}

    play(state, "give dwarf-0")

    assert (hand(state, 0), piles(state)) == (["goblin-9"], ["dwarf-0 goblin-1", ""])


def test_neither_giant_of_a_fools_crystal_crushes():
    position = {"piles": ("", "gnome-5 gnome-3"), "artifacts": ("fools-crystal",)}
    state = decided(
        battle("giant-5 giant-3", "undead-1 undead-2", **position),
        *("giant-5", "undead-1"),
        window="collecting",
    )
    play(state, "use fools-crystal giant-5", "give giant-3")

    assert piles(state)[1] == "gnome-3 gnome-5"


def test_a_gnome_scored_through_the_fools_crystal_is_exposed_at_once():
    state = battle("giant-5 giant-3", "dwarf-1 gnome-5", artifacts=("", "fools-crystal"))
    play(decided(state, "giant-5", "dwarf-1", window="collecting"), "use fools-crystal dwarf-1")
    play(state, "give gnome-5")

    assert piles(state) == ["giant-5", ""]


def test_the_runestone_costs_a_collected_card_and_joins_a_faction_at_hand():
    state = battle("goblin-9", "undead-1", piles=("knight-2", "dwarf-1"), artifacts=("runestone",))
    decided(state, "goblin-9", "undead-1", window="collecting")
    assert uses(state) == {"runestone goblin", "runestone undead", "runestone knight"}

    play(state, "use runestone undead")
    assert choices(state) == {"discard goblin-9", "discard undead-1"}
    play(state, "discard undead-1")

    assert piles(state)[0] == "goblin-9 knight-2 runestone:undead"


def test_the_runestone_ranks_below_0_in_a_tie():
    state = battle("goblin-9", "undead-1", piles=("", "undead-0"), artifacts=("runestone",))
    decided(state, "goblin-9", "undead-1", window="collecting")
    play(state, "use runestone undead", "discard undead-1")

    assert public(state)["votes"]["undead"] == 1


@pytest.mark.parametrize(("rival", "votes"), [("dwarf-4", [1, 0]), ("dwarf-6", [0, 1])])
def test_the_crown_counts_as_a_5_in_a_tie(rival, votes):
    state = battle("", "", piles=("dwarf-1", f"dwarf-0 {rival}"), artifacts=("crown",))
    assert uses(state) == {"crown dwarf"}

    play(state, "use crown dwarf")

    assert (state.scores(), piles(state)[0]) == (votes, "crown:dwarf dwarf-1")


def test_a_crown_level_with_a_printed_5_leaves_it_to_the_next_highest():
    state = battle("", "", piles=("dwarf-1", "dwarf-0 dwarf-5"), artifacts=("crown",))
    play(state, "use crown dwarf")

    assert state.returns() == [1, 0]


def test_a_trick_that_the_necklace_set_aside_keeps_its_number():
    state = battle("goblin-9 goblin-8", "goblin-1 goblin-2", artifacts=("", "necklace"))

    play(state, "play goblin-9", "play goblin-1", "use necklace")
    pass_until(state)

    assert public(state)["trick_number"] == 2


def test_spearing_the_lead_leaves_the_necklaces_cards_aside():
    state = battle("goblin-9 goblin-8", "goblin-1 goblin-2", artifacts=("", "necklace horn spear"))
    play(state, "play goblin-9", "play goblin-1", "use necklace")

    play(decided(state, "goblin-8", "goblin-2"), "use spear goblin-8")

    assert [each["card"] for each in public(state)["aside"]] == ["goblin-9", "goblin-1"]
