"""The bots play each power with sense, whoever designed its faction."""

import pytest

import conjury
from conjury.engine import State
from conjury.engine.core.rng import seeded
from conjury.games.claim.bots.preview import TrickPreview
from conjury.games.claim.mixes import FACTIONS, random_mix
from conjury.games.claim.rules.trick import strongest
from conjury.games.claim.rules.turn import Turn
from conjury.testing import play
from tests.games.claim.helpers import battle, claim, trick, winner

SEEDS = range(6)


def moves_of(level: str, state: State) -> set[str]:
    """Each seed guesses the hidden cards afresh."""
    seen = state.seen_by(state.to_move())
    bots = [conjury.bot(level, seed=seed, iterations=12) for seed in SEEDS]
    return {state.game.move_name(bot.choose(seen)) for bot in bots}


def answer(lead: str, hand: str, ours: str = "", theirs: str = "", **more: object) -> set[str]:
    """What `medium` plays in phase 2 on an opponent's lead, given the score piles."""
    spare = " ".join(["dwarf-0", "dwarf-1", "dwarf-2"][: len(hand.split()) - 1])
    state = battle(f"{lead} {spare}", hand, piles=(theirs, ours), **more)
    trick(state, lead)
    return moves_of("medium", state)


def with_designed(power: str, hands: list[str], piles: list[str]) -> State:
    """Phase 2 of a deck with Krakens, who have that power."""
    factions = ["goblin", "knight", "undead", "dwarf", "kraken"]
    rows = [*conjury.load("claim").card_rows, {"kind": "faction", "faction": "kraken"}]
    rows[-1]["power"] = power
    rows += [{"kind": "card", "faction": "kraken", "value": n, "copies": 1} for n in range(10)]
    game = conjury.load("claim", factions=factions, artifacts=False, cards=rows)
    position = {"hands": [h.split() for h in hands], "score_piles": [p.split() for p in piles]}
    return game.start(0, {**position, "phase": 2, "first": 0})


# Votes.


def test_medium_does_not_hoard_cyclopes():
    found = answer("cyclops-5", "cyclops-2 cyclops-8", ours="cyclops-0", theirs="cyclops-1")

    assert found == {"play cyclops-2"}


def test_medium_takes_cyclopes_when_it_has_none_and_the_opponent_many():
    theirs = "cyclops-0 cyclops-1 cyclops-3 cyclops-4 cyclops-6 cyclops-7"

    assert answer("cyclops-5", "cyclops-2 cyclops-8", theirs=theirs) == {"play cyclops-8"}


def test_medium_does_not_marry_off_its_ice_kings():
    hand, ours = "ice-queen-6 ice-queen-9", "ice-king-6 ice-king-0"

    assert answer("ice-queen-3", hand, ours, "ice-king-10") == {"play ice-queen-9"}


def test_medium_throws_the_queen_that_takes_an_opponents_king_away():
    found = answer("undead-3", "ice-queen-2 ice-queen-4", "ice-king-9", "ice-king-4 ice-king-0")

    assert found == {"play ice-queen-4"}


def test_medium_wins_with_the_bard_that_makes_a_run():
    found = answer("bard-0", "bard-2 bard-7", "bard-6 bard-8", "bard-3 bard-4")

    assert found == {"play bard-7"}


def test_medium_throws_away_a_pterosaur_that_counts_for_nothing():
    found = answer("undead-3", "pterosaur-6 pterosaur-7", "pterosaur-1", "pterosaur-0")

    assert found == {"play pterosaur-7"}


# Tricks.


@pytest.mark.parametrize(
    ("lead", "hand", "ours", "card"),
    [
        ("werewolf-5", "werewolf-2 werewolf-8", "", "werewolf-2"),
        ("octopus-9", "undead-2 undead-8", "", "undead-8"),
        ("undead-4", "valkyrie-1 valkyrie-7", "", "valkyrie-7"),
        ("undead-6", "basilisk-1 basilisk-6", "", "basilisk-6"),
        ("undead-8", "undead-1 undead-4", "griffon-4", "undead-4"),
        ("undead-6", "undead-1 undead-5", "unicorn-0 unicorn-1", "undead-5"),
        ("undead-4", "undead-5 undead-8", "mermaid-0 mermaid-1", "undead-8"),
        ("sun-monk-5", "star-monk-2 star-monk-7", "", "star-monk-7"),
        ("tinkerer-3", "tinkerer-6 tinkerer-7", "", "tinkerer-6"),
    ],
)
def test_medium_finds_the_card_that_a_power_lets_win(lead, hand, ours, card):
    assert answer(lead, hand, ours) == {f"play {card}"}


def test_medium_spends_nothing_on_a_trick_that_its_automaton_has_won_already():
    state = claim(
        "automaton-9 knight-2 knight-9", "automaton-1 knight-5 knight-6",
        deck="goblin-0 goblin-0 doppelganger-9",
    )  # fmt: skip
    trick(state, "automaton-9", "automaton-1")

    assert moves_of("medium", state) == {"play knight-2"}


def test_medium_wins_a_prize_with_a_low_werewolf():
    state = claim("werewolf-5 dwarf-1", "werewolf-2 werewolf-8", deck="doppelganger-9")
    trick(state, "werewolf-5")

    assert moves_of("medium", state) == {"play werewolf-2"}


@pytest.mark.parametrize("seed", range(24))
def test_the_preview_of_a_tricks_last_card_names_the_real_winner(seed):
    players, rng = 2 + seed % 3, seeded(seed)
    unforeseen = ("demon", "fire-elemental", "sandworm", "shapeshifter")
    mix = random_mix(players, rng, [each for each in FACTIONS if each.id not in unforeseen])
    state = conjury.load("claim", players=players, factions=mix, artifacts=False).start(seed)
    while not state.is_over():
        move, seat = state.random_move(rng), state.to_move()
        is_card = isinstance(state.decision, Turn) and move < state.rules.card_count
        if is_card and state.cards_played() == players - 1:
            preview = TrickPreview(state.game.strategy().values, state, seat)
            plays = preview.with_card(move, preview.marks)
            state.apply(move)
            assert plays[strongest(plays)].seat == winner(state)
        else:
            state.apply(move)


# New kinds of move, which `easy` makes as `medium` does.


@pytest.fixture(params=["easy", "medium"])
def level(request):
    return request.param


@pytest.mark.parametrize(
    ("ghost", "other", "prize", "move"),
    [
        ("ghost-9", "ghost-1", "goblin-0", "keep ghost-9"),
        ("ghost-2", "ghost-1", "knight-9", "pass"),
    ],
)
def test_a_ghost_is_kept_in_place_of_a_worse_prize(level, ghost, other, prize, move):
    state = claim(f"{ghost} dwarf-1", f"{other} dwarf-2", deck=prize)
    trick(state, ghost, other)

    assert moves_of(level, state) == {move}


def test_a_kept_ghost_costs_the_opponents_the_best_prize(level):
    state = claim("ghost-9", "dwarf-1", "dwarf-2", deck="goblin-0 knight-9")
    play(state, "play ghost-9", "play dwarf-1", "play dwarf-2", "keep ghost-9")

    assert moves_of(level, state) == {"discard knight-9"}


@pytest.mark.parametrize(
    ("card", "move"),
    [("minotaur-2", "keep minotaur-2"), ("cyclops-5", "pass"), ("dwarf-5", "pass")],
)
def test_a_card_is_taken_back_from_a_minotaur_unless_it_helps_where_it_goes(level, card, move):
    state = battle("minotaur-9 knight-2", f"{card} knight-3", piles=("cyclops-0", "cyclops-1"))
    trick(state, "minotaur-9", card)

    assert moves_of(level, state) == {move}


@pytest.mark.parametrize(
    ("ours", "theirs", "card"),
    [
        ("undead-9 knight-2 knight-3 knight-4 knight-5", "undead-1", "knight-2"),
        ("undead-0 cyclops-3 cyclops-8", "cyclops-4", "cyclops-8"),
    ],
)
def test_a_dark_elf_is_paid_with_the_card_that_is_least_missed(level, ours, theirs, card):
    state = battle("dark-elf-9", "dark-elf-1", piles=(ours, theirs))
    trick(state, "dark-elf-9", "dark-elf-1")

    assert moves_of(level, state) == {f"discard {card}"}


@pytest.mark.parametrize(("lead", "boosts"), [("undead-5", True), ("undead-9", False)])
def test_spare_lightning_is_spent_only_where_it_wins_the_trick(level, lead, boosts):
    pile = "lightning-0 lightning-3 lightning-4 lightning-5 lightning-6"
    state = battle(lead, "undead-4", piles=("", pile))
    trick(state, lead)

    assert moves_of(level, state) == {"boost lightning-0" if boosts else "play undead-4"}


def test_lightning_is_kept_for_a_vote_that_it_decides(level):
    state = battle("undead-5", "undead-4", piles=("undead-0 undead-1 undead-2", "lightning-0"))
    trick(state, "undead-5")

    assert moves_of(level, state) == {"play undead-4"}


def test_the_highest_vampire_is_displayed_and_a_lower_one_does_not_replace_it(level):
    state = battle("vampire-8 vampire-3", "vampire-5 vampire-1")
    trick(state, "vampire-8", "vampire-5")
    assert moves_of(level, state) == {"display vampire-8"}

    play(state, "display vampire-8", "play vampire-3", "play vampire-1")
    assert moves_of(level, state) == {"pass"}


def test_a_spare_card_is_tucked_and_one_that_decides_a_vote_is_scored(level):
    state = battle(
        "vampire-5 vampire-0 undead-1", "vampire-1 vampire-6 knight-9",
        piles=("undead-5 undead-6 undead-7", "knight-2"),
    )  # fmt: skip
    play(state, "play vampire-0", "play vampire-6", "display vampire-6")
    play(state, "play vampire-1", "play vampire-5", "display vampire-5")
    trick(state, "undead-1", "knight-9")

    assert moves_of(level, state) == {"tuck undead-1"}


def test_a_sea_monster_is_sent_the_worst_card(level):
    state = claim("knight-9 goblin-0 undead-7", "dwarf-1 dwarf-2 dwarf-3", deck="sea-monster-4")

    assert moves_of(level, state) == {"send goblin-0"}


def test_no_sword_is_drawn_to_win_cyclopes(level):
    piles = ("cyclops-0", "cyclops-1")
    state = battle("cyclops-5", "cyclops-4", piles=piles, artifacts=("", "sword"))
    trick(state, "cyclops-5")

    assert moves_of(level, state) == {"play cyclops-4"}


# Designed factions.


@pytest.mark.parametrize(
    ("power", "card"),
    [
        ("", "kraken-8"),
        ("lowest wins", "kraken-2"),
        ("vote fewest", "kraken-2"),
        ("vote fewest; lowest wins", "kraken-8"),
        ("vote fewest; goes to loser", "kraken-8"),
    ],
)
def test_medium_plays_a_designed_faction_by_its_powers(power, card):
    state = with_designed(
        power, ["kraken-5 dwarf-0", "kraken-2 kraken-8"], ["kraken-1", "kraken-0"]
    )
    trick(state, "kraken-5")

    assert moves_of("medium", state) == {f"play {card}"}


# Secrets.


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_a_move_does_not_depend_on_ranks_that_are_hidden_from_their_holder(level):
    def choices_with(lead: str, hand: str) -> list[int]:
        state = battle(f"{lead} sandworm-1 sandworm-8", f"{hand} knight-2")
        trick(state, "demon-odd")
        bots = [conjury.bot(level, seed=seed, iterations=6) for seed in SEEDS]
        return [bot.choose(state.seen_by(1)) for bot in bots]

    assert choices_with("demon-3", "demon-9 demon-0") == choices_with("demon-7", "demon-1 demon-8")


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_a_move_does_not_depend_on_a_sandworm_that_lies_face_down(level):
    def choices_after(lead: str) -> list[int]:
        state = battle("sandworm-1 sandworm-9", "sandworm-0 sandworm-5")
        trick(state, lead)
        bots = [conjury.bot(level, seed=seed, iterations=6) for seed in SEEDS]
        return [bot.choose(state.seen_by(1)) for bot in bots]

    assert choices_after("sandworm-1") == choices_after("sandworm-9")
