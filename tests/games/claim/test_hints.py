"""A hint's words are true of the move, and are about the player who makes it."""

import re

import pytest

import conjury
from conjury.engine.core.rng import seeded
from conjury.engine.player_names import PlayerNames
from conjury.games.claim import BOX
from conjury.games.claim.expansions.magic.artifacts.catalog import ARTIFACTS
from conjury.games.claim.mixes import random_mix
from conjury.testing import choices, play
from tests.games.claim.helpers import battle, claim, trick

NAMES = ["Ada", "Bo", "Cy", "Di"]


def hint(state, move, onlooker=False, worlds=30):
    seat = state.to_move()
    cast = PlayerNames(NAMES[: state.game.players], seat, onlooker)
    samples = [state.sample(seat, n) for n in range(worlds)]
    return BOX.coaching.explain(BOX.presenter(state.game), samples, [move], cast)


@pytest.mark.parametrize("seed", range(3))
def test_an_onlooker_is_never_called_you(seed):
    players, rng = 2 + seed, seeded(seed)
    game = conjury.load("claim", players=players, factions=random_mix(players, rng))
    ids = [artifact.id for artifact in ARTIFACTS]
    state = game.start(seed, {"artifacts": [ids[n::players] for n in range(players)]})
    presenter = BOX.presenter(game)
    while not state.is_over():
        seat, move = state.to_move(), game.move_name(state.random_move(rng))
        label = presenter.label(move, state.view(seat), PlayerNames(NAMES, seat, onlooker=True))
        words = f"{label} {hint(state, move, onlooker=True, worlds=1)}"
        assert not re.search(r"\byou(rs?)?\b", words, re.IGNORECASE), words
        state.play(move)


@pytest.mark.parametrize("seed", range(4))
def test_what_is_said_of_a_tricks_last_card_comes_true(seed):
    rng, checked = seeded(seed), 0
    game = conjury.load("claim", factions=random_mix(2, rng), artifacts=False)
    state, faces = game.start(seed), BOX.presenter(game).faces
    while not state.is_over():
        seat, move = state.to_move(), game.move_name(state.random_move(rng))
        is_last = move.startswith("play") and state.view(seat)["trick"]
        words = hint(state, move, worlds=3) if is_last else ""
        events = [event.seen_by(seat) for event in play(state, move)]
        view, own = state.view(seat), {e["kind"]: e for e in events if e.get("seat") == seat}
        was_veiled = any(event["kind"] == "unveil" for event in events)  # then it was a guess
        if not is_last or was_veiled or (view["asked"] and view["asked"]["kind"] != "play"):
            continue
        checked += 1
        assert ("should win" in words, "give up" in words) == ("won" in own, "won" not in own)
        assert ("a potion" in words, "a Bear" in words) == ("brew" in own, "bear" in own)
        assert ("swaps" in words) == ("swap" in own)
        assert "from the deck" not in words or "draw" in own
        assert "with it" not in words or f"with it {faces.title(own['take']['card'])}." in words
        for faction, side in view["votes"].items():
            if faces.plural(faction) in words.partition("That ")[2]:
                assert (side == seat) == ("puts you ahead" in words)
    assert checked > 10


def test_no_prize_is_promised_that_an_opponent_may_swap_away():
    state = claim("knight-9 shapeshifter-9", "shapeshifter-1 shapeshifter-2", deck="goblin-0")

    assert "with it" not in hint(state, "play knight-9", worlds=60)


def test_a_trick_that_the_partner_may_win_is_not_promised_to_the_player():
    state = battle("goblin-9", "goblin-1", "goblin-2", "goblin-3")
    trick(state, "goblin-9", "goblin-1")

    assert re.match("Your side|It leaves the trick to your partner", hint(state, "play goblin-2"))


def test_passing_before_the_vote_promises_no_later_use():
    state = battle("", "", piles=("goblin-1",), artifacts=("crown",))

    assert choices(state) == {"pass", "use crown goblin"}
    assert hint(state, "pass") == "You use no artifact at this point."
    assert hint(state, "use crown goblin", onlooker=True) == "It scores as a 5 among Ada's Goblins."
