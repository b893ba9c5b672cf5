from collections import Counter

import numpy as np
import pytest

import conjury
from conjury.testing import random_match
from tests.games.observations import check_against_views, field_names

CLAIM_2 = ["gnome", "giant", "dragon", "troll", "seer", "wizard", "druid"]
STANDINGS = ["", "strays", "follows", "trumps"]


def faction_of(card):
    return card.partition(":")[2] or card.partition("-")[0]


def expect(expected, view):
    add, each, seat = expected.add, expected.each, expected.seat
    for owner, player in enumerate(view["seats"]):
        row = seat(owner)
        each("hands", player["known_hand"], row)
        each("followers", player["known_followers"], row)
        each("lacks", player["lacks"], row)
        each("used", player["used"], row)
        add("hand_sizes", row, amount=player["hand_size"])
        add("follower_counts", row, amount=player["follower_count"])
        add("potions", row, amount=player["potions"])
        add("artifact_counts", row, amount=player["artifact_count"])
        for charm in player["charms"]:
            add("bears", row, charm["card"])
            for play in range(charm["plays"]):
                add("charms", row, play, amount=charm["amount"])
        if (owner - view["seat"]) % len(view["seats"]) < len(view["score_piles"]):
            pile = view["score_piles"][player["side"]]
            each("score_piles", pile, row)
            each("tallies", map(faction_of, pile), row)
    for key in ("prizes", "discards", "shuffled_in", "waiting", "potions_unseen", "artifacts"):
        each(key, view[key])
    for key in ("deck_size", "trick_number", "potions_left"):
        add(key, amount=view[key])
    for depth, card in enumerate(view["deck_top"]):
        add("deck_top", depth, card)
    for key in ("hauls", "aside"):
        for item in view[key]:
            add(key, seat(item["seat"]), item["card"])
    played = Counter()
    for play in view["trick"]:
        place = seat(play["seat"]), played[play["seat"]]
        played[play["seat"]] += 1
        add("trick", *place, play["card"])
        add("ranks", *place, amount=play["rank"])
        add("standings", *place, amount=STANDINGS.index(play["standing"]))
        add("guises", *place, play["guise"])
    each("in_force", view["in_force"])
    add("battle", amount=view["phase"] - 1)
    add("two_each", amount=view["cards_each"] - 1)
    add("leader", seat(view["leader"]))
    add("led", view["led"])
    add("next_bonus", amount=sum(change["amount"] for change in view["marks"]["changes"]))
    add("next_guise", view["marks"]["guise"])
    add("next_free", amount=view["marks"]["free"])
    add("trick_winner", seat(view["winner"]))
    add("next_leader", seat(view["next_leader"]))
    add("window", view["window"])


def check(game, seeds):
    return check_against_views(game, expect, seeds, beyond_the_view=["passes", "traded"])


@pytest.mark.slow
def test_the_observation_says_what_the_view_says_and_uses_every_field():
    game = conjury.load("claim", players=4, factions=CLAIM_2)

    assert check(game, range(6)) == field_names(game)


@pytest.mark.slow
@pytest.mark.parametrize(
    "options",
    [{}, {"players": 3, "prizes": 3}, {"factions": CLAIM_2[:5], "artifacts": False}],
    ids=str,
)
def test_it_suits_other_options(options):
    assert {"hands", "trick", "winners"} <= check(conjury.load("claim", **options), range(2))


def test_it_suits_a_larger_set():
    rows = [
        row | {"copies": str(2 * int(row["copies"]))} for row in conjury.load("claim").card_rows
    ]

    assert "score_piles" in check(conjury.load("claim", cards=rows), [0])


def test_an_encoder_that_goes_back_and_forth_between_games_remembers_neither_wrongly():
    game = conjury.load("claim")
    encoder = conjury.rl.encoder(game)
    states = [game.start(seed) for seed in (1, 2)]
    for moves in zip(*(random_match(game, seed).moves[:60] for seed in (1, 2)), strict=True):
        for state, move in zip(states, moves, strict=True):
            state.play(move)
            encoder.observe(state, 0)

    for state in states:
        assert np.array_equal(encoder.observe(state, 0), conjury.rl.encoder(game).observe(state, 0))
