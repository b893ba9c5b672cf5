"""Samples hold to all that a seat knows, and rule out nothing that could be true."""

from collections import Counter
from itertools import permutations

import pytest

import conjury
from conjury.engine.core.rng import seeded
from conjury.games.claim.rules.dealer import Dealer
from conjury.games.claim.rules.hand import empty_hand
from conjury.testing import fingerprint, play
from tests.games.claim.helpers import battle, claim, followers, hand, pass_until, trick


def worlds(state, seat, count=150):
    seen = state.seen_by(seat)
    return [seen.sample(seed) for seed in range(count)]


def ever_in_hand(state, viewer, holder):
    return {card for world in worlds(state, viewer) for card in hand(world, holder)}


def always_in_hand(state, viewer, holder):
    return set.intersection(*(set(hand(world, holder)) for world in worlds(state, viewer)))


def has_goblin(cards):
    return any(card.startswith("goblin") for card in cards)


def test_a_player_who_did_not_follow_is_never_dealt_that_faction():
    state = battle("goblin-9 dwarf-1 dwarf-2", "undead-1 undead-2 undead-3")
    trick(state, "goblin-9", "undead-1")

    assert state.view(0)["seats"][1]["lacks"] == ["goblin"]
    assert not has_goblin(ever_in_hand(state, 0, 1))


def test_a_doppelganger_or_a_ring_shows_no_lack():
    for moves in (["play doppelganger-1"], ["use ring", "play undead-2"]):
        state = battle("goblin-9 dwarf-1", "doppelganger-1 undead-2", artifacts=("", "ring"))
        play(state, "play goblin-9", *moves)

        assert has_goblin(ever_in_hand(state, 0, 1))


def test_what_a_hand_lacked_says_nothing_of_the_followers():
    state = claim("goblin-9", "undead-1", deck="dwarf-1 dwarf-2")
    trick(state, "goblin-9", "undead-1")

    assert has_goblin(ever_in_hand(state, 0, 1))


def test_a_prize_is_always_dealt_to_its_taker():
    state = claim("goblin-1", "goblin-9", deck="dwarf-1 dwarf-2")
    trick(state, "goblin-1", "goblin-9")

    assert ever_in_hand(state, 0, 1) == {"dwarf-1"}


def test_a_goblin_can_come_back_to_a_hand_that_lacked_goblins():
    state = claim(
        "goblin-9 dwarf-1", "shapeshifter-1 undead-2", deck="goblin-3", artifacts=("hourglass",)
    )
    play(state, "play goblin-9", "play shapeshifter-1", "use hourglass")

    assert always_in_hand(state, 0, 1) == {"goblin-3"}
    assert not has_goblin(ever_in_hand(state, 0, 1) - {"goblin-3"})
    assert state.view(0)["seats"][1]["lacks"] == []


def test_a_card_kept_with_the_fools_crystal_is_always_in_that_hand():
    state = battle(
        "goblin-9 dwarf-0 dwarf-1", "goblin-1 goblin-2 goblin-3", artifacts=("fools-crystal",)
    )
    trick(state, "goblin-9", "goblin-1")
    pass_until(state, "collecting")
    play(state, "use fools-crystal goblin-9", "give dwarf-0")

    assert always_in_hand(state, 1, 0) == {"goblin-9"}


def test_what_a_seer_saw_binds_the_seers_samples_and_no_others():
    state = claim("seer-5", "seer-1", "seer-2", deck="goblin-0 goblin-0 knight-9")
    play(state, "play seer-5", "play seer-1", "play seer-2", "take goblin-0")

    assert ever_in_hand(state, 0, 1) == {"knight-9"}
    assert len(ever_in_hand(state, 2, 1)) > 20


def seer_beside_the_ball():
    deck = "goblin-1 knight-9 knight-8 knight-7"
    state = claim(
        "seer-5 dwarf-1 dwarf-2", "seer-1 dwarf-3 dwarf-4", deck=deck, artifacts=("", "ball")
    )
    play(state, "play seer-5", "play seer-1", "pass", "take goblin-1", "use ball", "take knight-8")
    assert not any(prize.startswith("knight") for prize in state.view(0)["prizes"])
    return state


def test_beside_the_ball_a_seers_card_was_kept_or_shuffled_but_is_in_no_hand():
    state = seer_beside_the_ball()
    kept = {"knight-9" in followers(world, 1) for world in worlds(state, 0, 400)}

    assert kept == {True, False}
    assert "knight-9" not in ever_in_hand(state, 0, 1)


def test_the_cards_that_the_ball_put_back_are_in_no_hand():
    assert not {"knight-9", "knight-7"} & ever_in_hand(seer_beside_the_ball(), 1, 0)


def test_what_the_lantern_showed_is_always_in_that_hand_until_played():
    hands = [" ".join(f"{faction}-{n}" for n in range(6)) for faction in ("undead", "dragon")]
    state = battle(*hands, artifacts=("lantern",))
    play(state, "play undead-0", "play dragon-0", "pass", "use lantern 1")
    shown = state.view(0)["seats"][1]["known_hand"]
    assert always_in_hand(state, 0, 1) == set(shown)

    trick(state, shown[0])

    assert always_in_hand(state, 0, 1) == set(shown[1:])


def test_potions_and_other_artifacts_are_dealt_afresh():
    state = battle("wizard-5 goblin-1", "wizard-1 goblin-2", artifacts=("crown", "sword"))
    trick(state, "wizard-5", "wizard-1")
    pass_until(state)
    samples = worlds(state, 0, 300)

    assert len({world.view(1)["artifacts"][0] for world in samples}) == 17
    assert {play(world, "potion")[0].data["amount"] for world in samples} == {-2, -1, 1, 2, 3, 4}


@pytest.mark.parametrize("seed", range(25))
def test_the_dealer_gives_exactly_the_deals_that_respect_every_lack(seed):
    rng = seeded(seed)
    faction = [rng.below(3) for _ in range(6)]
    room, lacks = [1, 2, 1], [1 + rng.below(4) for _ in range(3)]
    legal = set()
    for order in permutations(range(6), 4):
        hands = (order[:1], tuple(sorted(order[1:3])), order[3:])
        if not any(lacks[s] >> faction[card] & 1 for s in range(3) for card in hands[s]):
            legal.add(hands)
    dealer = Dealer(list(range(6)), faction, room, lacks)
    assert dealer.is_possible() == bool(legal)

    dealt = set()
    for _ in range(40 * len(legal)):
        hands = [empty_hand() for _ in room]
        dealer.deal(hands, rng)
        dealt.add(tuple(tuple(hand.cards()) for hand in hands))

    assert dealt == legal


def allows(knowledge, truth):
    """Whether some placement of the knowledge can deal the true hands, followers and deck."""
    known, faction = knowledge.known, truth.rules.cards.faction
    if truth.deck[knowledge.deck_room :] != knowledge.top:
        return False
    pairs = list(zip(known.seats, truth.seats, strict=True))
    if any(Counter(k.hand) - Counter(t.hand) for k, t in pairs):
        return False
    if any(Counter(k.followers) - Counter(t.followers) for k, t in pairs):
        return False
    hidden = [Counter(t.hand) - Counter(k.hand) for k, t in pairs]
    if any(t.lacks(faction[card]) for (_, t), h in zip(pairs, hidden, strict=True) for card in h):
        return False
    blind = [Counter(t.followers) - Counter(k.followers) for k, t in pairs]
    places = [*(hidden if truth.phase == 2 else blind), Counter(truth.deck[: knowledge.deck_room])]
    return any(
        all(
            places[place][card] >= count
            for (card, place), count in Counter(placement.placed).items()
        )
        for placement in knowledge.placements
    )


@pytest.mark.parametrize("seed", range(36))
def test_the_true_deal_is_always_among_the_worlds_allowed(seed):
    players = 2 + seed % 3
    pair = ["goblin", "knight"] if seed % 2 else ["gnome", "giant"]
    singles = ["seer", "shapeshifter", "doppelganger", "troll", "druid"][: 3 if players == 2 else 5]
    held = [["ball", "horse"], ["lantern", "hourglass"], ["fools-crystal"], ["stein", "ring"]]
    if players == 2:
        held[1] += held[2]
    game = conjury.load("claim", players=players, factions=pair + singles)
    state, rng = game.start(seed, {"artifacts": held[:players]}), seeded(seed)
    while not state.is_over():
        state.apply(rng.pick(state.legal_moves()))
        viewer = rng.below(players + 1) - 1
        assert allows(state.knowledge(viewer), state)


def test_a_small_game_is_sampled_into_the_very_deal_that_was_played():
    factions = ["goblin", "knight", "seer", "dwarf", "undead"]
    rows = [("goblin", 0, 3), ("knight", 2, 1), ("seer", 1, 2), ("dwarf", 1, 1), ("undead", 1, 2)]
    cards = "kind,faction,value,copies\n" + "".join(f"card,{f},{v},{n}\n" for f, v, n in rows)
    game = conjury.load("claim", factions=factions, cards=cards)

    def deal_of(world):
        return fingerprint([sorted(world.deck), [(p.hand, p.followers) for p in world.seats]])

    for seed in range(12):
        state, rng = game.start(seed, {"artifacts": [["ball"], ["hourglass"]]}), seeded(seed)
        while not state.is_over():
            seen = state.seen_by(0)
            assert any(deal_of(seen.sample(n)) == deal_of(state) for n in range(5000))
            state.apply(rng.pick(state.legal_moves()))
