"""Sun Monks, Star Monks and Sandworms."""

import pytest

import conjury
from conjury.testing import fingerprint, play
from tests.games.claim.helpers import (
    battle,
    claim,
    hand,
    order,
    pass_until,
    piles,
    plays,
    public,
    ranks,
    trick,
    winner,
)


@pytest.mark.parametrize(("led", "other"), [("sun", "star"), ("star", "sun")])
def test_a_led_monk_must_be_followed_with_the_other_kind(led, other):
    state = battle(f"{led}-monk-3 dwarf-0", f"{led}-monk-9 {other}-monk-4")
    trick(state, f"{led}-monk-3")
    assert plays(state) == {f"{other}-monk-4"}

    trick(state, f"{other}-monk-4")

    assert winner(state) == 1


def test_a_led_monk_beats_a_lower_follower_and_any_of_its_own_kind():
    state = battle("sun-monk-3 dwarf-0", "sun-monk-10 dwarf-1", "star-monk-2 dwarf-2")
    trick(state, "sun-monk-3", "sun-monk-10", "star-monk-2")

    assert order(state) == [0, 2, 1]
    assert [seat["lacks"] for seat in public(state)["seats"]] == [[], ["star-monk"], []]


def test_a_lead_that_poses_as_a_monk_is_followed_with_the_kind_named():
    state = battle("dwarf-3 dwarf-0", "sun-monk-9 star-monk-4", artifacts=("stein",))
    play(state, "use stein sun-monk", "play dwarf-3")

    assert plays(state) == {"sun-monk-9"}


def worm_led(card="sandworm-7", **position):
    state = battle("sandworm-7 sandworm-2 dwarf-0", "sandworm-5 dwarf-1 dwarf-2", **position)
    return state, play(state, f"play {card}")


def test_a_led_sandworm_lies_face_down_until_all_have_played():
    state, events = worm_led()
    assert "sandworm-7" not in str([state.view(1), events[0].seen_by(1), public(state)])
    assert (state.view(0)["face_down"], plays(state)) == ("sandworm-7", {"sandworm-5"})

    trick(state, "sandworm-5")

    assert (ranks(state), piles(state)[0]) == ([7, 5], "sandworm-5 sandworm-7")


def test_two_sandworms_look_alike_face_down_but_for_the_leader():
    (one, _), (other, _) = worm_led(), worm_led("sandworm-2")
    observe = conjury.rl.encoder(one.game).observe

    assert fingerprint(one.seen_by(1)) == fingerprint(other.seen_by(1))
    assert [(observe(one, n) == observe(other, n)).all() for n in (0, 1)] == [False, True]


def test_a_sample_may_have_any_unseen_sandworm_face_down():
    state, _ = worm_led(piles=("sandworm-0 sandworm-1 sandworm-3 sandworm-4",))

    led = {state.sample(1, seed).view(0)["face_down"] for seed in range(60)}

    assert led == {f"sandworm-{rank}" for rank in (2, 6, 7, 8, 9)}


def test_a_known_sandworm_may_be_the_one_face_down_or_still_be_held():
    hands = "sandworm-7 sandworm-2 dwarf-0", "sandworm-5 dwarf-1 dwarf-2"
    states = [battle(*hands, artifacts=("hourglass",)) for _ in range(2)]
    for state, again in zip(states, ("sandworm-7", "sandworm-2"), strict=True):
        play(state, "play sandworm-7", "play sandworm-5", "use hourglass", f"play {again}")
    leaders = [states[0].sample(1, seed).view(0) for seed in range(40)]

    assert fingerprint(states[0].seen_by(1)) == fingerprint(states[1].seen_by(1))
    assert all("sandworm-7" in [view["face_down"], *view["hand"]] for view in leaders)
    assert len({view["face_down"] for view in leaders}) > 1


def test_a_sandworm_lies_face_up_unless_it_is_led_from_the_hand_with_its_power():
    answered = battle("goblin-1", "sandworm-7", "goblin-2")
    trick(answered, "goblin-1", "sandworm-7")
    posing = battle("sandworm-7", "goblin-1", artifacts=("stein",))
    play(posing, "use stein goblin", "play sandworm-7")
    swapped = claim("shapeshifter-1", "goblin-1", deck="sandworm-7")
    trick(swapped, "shapeshifter-1")

    for state in (answered, posing, swapped):
        assert public(state)["trick"][-1]["card"] == "sandworm-7"


def test_a_sandworm_that_the_ball_put_back_may_be_face_down_though_its_leader_has_no_other():
    """The Bow has the leader play a second card, which shows the lack."""
    rows = {"goblin": (1, 2, 3), "knight": (2,), "sandworm": (7,), "dwarf": (1, 2), "undead": (1,)}
    cards = [
        {"kind": "card", "faction": faction, "value": value, "copies": 1}
        for faction, values in rows.items()
        for value in values
    ]
    arrange = {
        "hands": [["goblin-3", "goblin-1"], ["goblin-2", "knight-2"]],
        "deck": ["dwarf-1", "dwarf-2", "sandworm-7", "undead-1"],
        "artifacts": [["bow", "staff"], ["ball"]],
        "first": 0,
    }
    game, samples = conjury.load("claim", factions=list(rows), cards=cards), []
    for seed in range(8):
        state = game.start(seed, arrange)
        trick(state, "goblin-3", "goblin-2")
        pass_until(state, "result", 1)
        play(state, "use ball")
        pass_until(state)
        play(state, "take dwarf-2")
        pass_until(state)
        trick(state, "goblin-1", "knight-2")
        pass_until(state, "result", 0)
        play(state, "use staff")
        pass_until(state)
        if "sandworm-7" in hand(state, 0):  # or else the shuffle made it the prize
            play(state, "use bow", "play sandworm-7", "play dwarf-1")
            samples.append(state.sample(1, seed))

    assert {world.view(0)["face_down"] for world in samples} == {"sandworm-7"}
