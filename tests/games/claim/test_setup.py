"""Options, card files and `arrange`."""

import pytest

import conjury
from conjury.engine.core.rng import seeded
from conjury.engine.errors import CardFileError, OptionError
from conjury.games.claim import BOX
from conjury.testing import play, random_match
from tests.games.claim.helpers import SHIPPED_CARDS

MAGIC = ["goblin", "knight", "wizard", "druid", "shapeshifter"]


def edited(old, new):
    text = SHIPPED_CARDS
    assert old in text
    return text.replace(old, new)


def test_the_options_are_resolved_to_plain_values():
    assert conjury.load("claim", players=3).options == {
        "players": 3,
        "factions": [*MAGIC, "undead", "dwarf"],
        "artifacts": True,
        "prizes": 2,
    }


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("preset", BOX.presets, ids=lambda preset: preset.label)
def test_every_preset_makes_a_full_deck(preset, players):
    game = conjury.load("claim", players=players, **preset.options(players, seeded(players)))

    assert len(game.cards.deck) == (52 if players == 2 else 72)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"factions": MAGIC[2:]}, "add Goblins and Knights, or Gnomes and Giants"),
        ({"factions": MAGIC[1:]}, "come as a pair: add the Goblins"),
        ({"factions": [*MAGIC, "gnome", "giant"]}, "only one pair"),
        ({"factions": [*MAGIC, "seer"]}, "need 3 single factions.* leave out 1"),
        ({"factions": MAGIC, "players": 4}, "need 5 single factions.* add 2 more"),
        ({"factions": ["wizzard"]}, 'Did you mean "wizard"'),
        ({"prizes": 3}, "must be 1 or 2"),
    ],
)
def test_a_refused_option_says_how_to_mend_it(options, message):
    with pytest.raises(OptionError, match=message):
        conjury.load("claim", **options)


def test_the_order_of_the_factions_does_not_change_the_deal():
    one, other = (conjury.load("claim", factions=mix).start(5) for mix in (MAGIC, MAGIC[::-1]))

    assert one.view(0) == other.view(0)


@pytest.mark.parametrize(
    ("arrange", "message"),
    [
        ({"hands": [["goblin-1"], []]}, "one length"),
        ({"hands": [["goblin-1"], ["goblin-1"]]}, 'no "goblin-1" is left'),
        ({"deck": ["dragon-1"]}, "not in this set"),
        ({"potions": [4, 4]}, "no potion of 4 is left"),
        ({"artifacts": [["sword"], ["sword"]]}, 'no "sword" is left'),
        ({"score_piles": [[], [], []]}, "needs 2 entries"),
        ({"phase": 3}, "from 1 to 2"),
        ({"hand": []}, 'Did you mean "hands"'),
    ],
)
def test_a_wrong_arrangement_is_refused(arrange, message):
    with pytest.raises(OptionError, match=message):
        conjury.load("claim").start(0, arrange)


def test_hands_too_long_for_the_deck_are_refused():
    game = conjury.load("claim")
    cards = game.cards.names(game.cards.deck)

    with pytest.raises(OptionError, match="leave only 24 cards"):
        game.start(0, {"hands": [cards[:14], cards[14:28]]})


def test_artifacts_cannot_be_arranged_or_used_when_they_are_off():
    game = conjury.load("claim", artifacts=False)

    with pytest.raises(OptionError, match="option artifacts"):
        game.start(0, {"artifacts": [["sword"], []]})
    with pytest.raises(conjury.IllegalMove, match="without artifacts"):
        game.start(0).play("use sword")


def test_with_an_edited_deck_hands_round_down_and_spare_cards_stay_undealt():
    game = conjury.load("claim", artifacts=False, cards=edited("goblin,0,5", "goblin,0,4"))

    assert len(game.start(0).view(0)["hand"]) == 12
    assert random_match(game, 0).state.view(None)["deck_size"] == 3


def test_a_wizard_takes_no_potion_when_none_is_left():
    cards = "\n".join(r for r in SHIPPED_CARDS.splitlines() if "potion" not in r)
    arrange = {"hands": [["wizard-5"], ["wizard-1"]], "first": 0}
    state = conjury.load("claim", artifacts=False, cards=cards).start(0, arrange)
    play(state, "play wizard-5", "play wizard-1")

    assert state.view(0)["seats"][0]["potions"] == 0


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("card,goblin,1,", "card,gobbin,1,", 'row 3, faction: .*Did you mean "goblin"'),
        ("card,goblin,1,", "card,goblin,-1,", "row 3, value: .*from 0 to 99"),
        ("goblin,0,5", "goblin,0,500", "row 2, copies: .*from 0 to 99"),
        ("potion,,4", "potoin,,4", 'kind: .*Did you mean "potion"'),
        ("potion,,4", "potion,wizard,4", "a potion has no faction"),
        ("card,druid", "card,seer", "there are no Druids"),
        (",1,printed", ",99,printed", "the limit is 2000"),
    ],
)
def test_a_faulty_card_file_says_where_and_why(old, new, message):
    with pytest.raises(CardFileError, match=message):
        conjury.load("claim", cards=edited(old, new))


def test_a_deck_too_small_to_deal_is_refused():
    factions = [*MAGIC, "undead", "dwarf"]
    cards = "kind,faction,value,copies\n" + "".join(f"card,{f},1,1\n" for f in factions)

    with pytest.raises(CardFileError, match="4 players need at least 8"):
        conjury.load("claim", players=4, cards=cards)


def test_a_crown_can_be_arranged_into_a_score_pile_and_is_then_nobodys_to_use():
    game = conjury.load("claim", factions=["gnome", "giant", "seer", "troll", "dragon"])
    arrange = {"phase": 2, "hands": [["giant-5"], ["giant-1"]], "first": 0}
    arrange["score_piles"] = [[], ["crown:gnome"]]

    for seed in range(20):
        state = game.start(seed, arrange)
        worlds = [state, state.sample(0, seed)]
        assert all("crown" not in w.view(seat)["artifacts"] for w in worlds for seat in (0, 1))
    assert state.view(0)["score_piles"] == [[], ["crown:gnome"]]
    assert state.scores() == [0, 1]


def test_empty_lists_arrange_no_artifacts_and_no_scores():
    view = conjury.load("claim").start(1, {"artifacts": [], "score_piles": []}).view(0)

    assert (view["artifacts"], view["score_piles"]) == ([], [[], []])


def test_potions_cannot_be_arranged_without_the_wizards():
    game = conjury.load("claim", factions=["goblin", "knight", "undead", "dwarf", "troll"])

    with pytest.raises(OptionError, match="Potions come with the Wizards"):
        game.start(0, {"potions": [2]})


def test_a_usual_deal_with_wizards_has_the_whole_potion_pile():
    game = conjury.load("claim")

    assert (
        game.start(0).view(None)["potions_left"]
        == len(game.start(0).view(None)["potions_unseen"])
        > 0
    )


def test_arranged_score_piles_leave_a_follower_for_each_card_in_hand():
    game = conjury.load("claim", artifacts=False)
    wizards = [f"wizard-{rank}" for rank in range(4)]

    state = game.start(0, {"score_piles": [wizards, []]})

    assert len(state.view(0)["hand"]) == 12
