"""Tiny Wands: the real rules, with a chance node for each random event."""

import pickle
import random
import re
from collections import Counter

import pyspiel
import pytest
from open_spiel.python.algorithms import cfr, exploitability

import conjury
from conjury.engine.errors import OptionError
from conjury.rl import chance_tree, openspiel_game

HEAD = "id,name,kind,copies,target,effects\n"
# One move can draw the deck's last card, rebuild the deck and draw on.
RESHUFFLING = {
    "cards": HEAD + "zap,Zap,blast,2,next,damage 1\nstudy,Study,blast,2,self,draw 2\n",
    "hand": 0,
    "life": 2,
    "max_turns": 4,
}


def tiny(**options):
    return openspiel_game("wands", tiny=True, **options)


def tree(state, reach=1.0):
    """Every state from this one on, and its probability if each move is as likely as the next."""
    yield state, reach
    if state.is_chance_node():
        branches = state.chance_outcomes()
    else:
        branches = [(action, 1 / len(state.legal_actions())) for action in state.legal_actions()]
    for action, odds in branches:
        yield from tree(state.child(action), reach * odds)


def odds_at(state):
    return {state.action_to_string(action): odds for action, odds in state.chance_outcomes()}


def after(game, *names):
    state = game.new_initial_state()
    for name in names:
        state.apply_action(state.string_to_action(name))
    return state


def test_chance_picks_who_begins_and_then_each_card_by_the_copies_left():
    game = tiny()

    assert odds_at(after(game)) == {"seat 0 begins": 0.5, "seat 1 begins": 0.5}
    assert odds_at(after(game, "seat 0 begins", "draw zap")) == {
        "draw zap": 0.2,
        "draw fireball": 0.4,
        "draw dispel": 0.4,
    }
    assert odds_at(
        after(game, "seat 0 begins", "draw zap", "draw zap", "draw dispel", "sacrifice")
    ) == {
        "draw fireball": 2 / 3,
        "draw dispel": 1 / 3,
    }


@pytest.mark.parametrize("seed", range(5))
def test_a_game_is_the_engine_s_own_with_the_deck_arranged_as_chance_chose(seed):
    game, rng = (
        tiny(cards=conjury.load("wands").card_rows, players=3, max_turns=6),
        random.Random(seed),
    )
    state, chosen, moves = game.new_initial_state(), [], []
    while not state.is_terminal():
        action = rng.choice(state.legal_actions())
        (chosen if state.is_chance_node() else moves).append(state.action_to_string(action))
        state.apply_action(action)
    first, *cards = (name.split()[1] for name in chosen)

    arrange = {"first": int(first), "hands": [[card] for card in cards[:3]], "deck": cards[3:]}
    real = game.rules.start(0, arrange)
    for move in moves:
        real.play(move)

    assert real.returns() == state.returns()
    assert all(real.view(seat) == state.position.view(seat) for seat in range(3))


@pytest.mark.slow
def test_the_tree_has_the_engine_s_odds_through_reshuffles():
    def ending(position):
        return *sorted(position.life), len(position.deck), len(position.rebuilt_from)

    game, exact, games = tiny(**RESHUFFLING), Counter(), 2000
    for state, reach in tree(game.new_initial_state()):
        if state.is_terminal():
            exact[ending(state.position)] += reach

    played, rng = Counter(), random.Random(0)
    for seed in range(games):
        position = game.rules.start(seed)
        while not position.is_over():
            position.apply(rng.choice(position.legal_moves()))
        played[ending(position)] += 1

    assert sum(exact.values()) == pytest.approx(1) and any(rebuilt for *_, rebuilt in exact)
    assert played.keys() <= exact.keys()
    for end, odds in exact.items():
        assert abs(played[end] / games - odds) < 4 * (odds / games) ** 0.5


@pytest.mark.slow
def test_openspiel_s_cfr_lowers_its_exploitability():
    game = tiny(max_turns=2)
    solver = cfr.CFRSolver(game)
    before = exploitability.exploitability(game, solver.average_policy())

    for _ in range(4):
        solver.evaluate_and_update_policy()

    assert 0 <= exploitability.exploitability(game, solver.average_policy()) < before / 2


def unordered(text):
    """An information state without the order of cards that were drawn together."""
    return re.sub(r'(?<="cards":\[)[^]]*', lambda cards: str(sorted(cards[0].split(","))), text)


@pytest.mark.slow
def test_the_tensor_tells_no_more_than_the_string_and_here_loses_only_an_order():
    dealing = after(tiny(max_turns=3, recall=12), "seat 0 begins")
    states = [state for state, _ in tree(dealing) if state.current_player() >= 0]

    pairs = {(s.information_state_string(), tuple(s.information_state_tensor())) for s in states}

    strings, tensors = map(set, zip(*pairs, strict=True))
    assert len(strings) == len(pairs) < len(states)
    assert len(tensors) == len({(unordered(text), tensor) for text, tensor in pairs})


def test_a_seat_cannot_tell_what_chance_gave_the_other():
    one, other = (
        after(tiny(recall=12), "seat 0 begins", "draw zap", f"draw {card}", "draw zap")
        for card in ("dispel", "fireball")
    )

    assert one.information_state_string(0) == other.information_state_string(0)
    assert one.information_state_tensor(0) == other.information_state_tensor(0)
    assert one.information_state_tensor(1) != other.information_state_tensor(1)


def test_a_resampled_world_keeps_the_information_and_draws_from_its_own_deck():
    state = after(tiny(), "seat 0 begins", "draw zap", "draw dispel", "draw zap")

    worlds = [state.resample_from_infostate(0, random.Random(n).random) for n in range(10)]

    assert {w.information_state_string(0) for w in worlds} == {state.information_state_string(0)}
    sacrifice = state.string_to_action("sacrifice")
    assert {odds_at(world.child(sacrifice))["draw dispel"] for world in worlds} == {1 / 3, 2 / 3}


@pytest.mark.parametrize("options", [{}, RESHUFFLING])
def test_openspiel_s_own_check_passes_with_serialisation(options):
    pyspiel.random_sim_test(tiny(**options), num_sims=1, serialize=True, verbose=False)


def test_it_loads_by_name_and_reloads_with_its_options():
    game = tiny(**RESHUFFLING, recall=3)

    assert pyspiel.load_game("conjury_tiny_wands").rules.card_rows == tiny().rules.card_rows
    for again in (pyspiel.load_game(str(game)), pickle.loads(pickle.dumps(game))):
        assert (str(again), again.rules.card_rows) == (str(game), game.rules.card_rows)
        assert again.is_tiny and again.recall == 3


def test_nodes_are_kept_only_up_to_a_limit_and_play_goes_on_alike(monkeypatch):
    names = "seat 0 begins", "draw zap", "draw dispel", "draw zap", "sacrifice", "draw dispel"
    roomy = tiny()
    monkeypatch.setattr(chance_tree, "_MOST_DEPTH_KEPT", 3)
    cramped = tiny()

    kept, *made = (after(game, *names) for game in (roomy, cramped, cramped))

    assert after(roomy, *names).node is kept.node and made[0].node is not made[1].node
    assert made[0].information_state_string(1) == kept.information_state_string(1)


def test_an_impossible_outcome_or_move_is_refused_and_changes_nothing():
    drawing = after(tiny(), "seat 0 begins", "draw zap", "draw zap")
    moving = drawing.child(drawing.string_to_action("draw dispel"))

    with pytest.raises(OptionError, match=r"outcomes here are \[1, 2\], not 0"):
        drawing.apply_action(0)
    with pytest.raises(conjury.IllegalMove, match="cannot pass"):
        moving.apply_action(moving.position.game.parse_move("pass"))

    assert (len(drawing.history()), len(moving.history())) == (3, 4)
    assert drawing.is_chance_node() and moving.current_player() == 0


@pytest.mark.parametrize(
    ("slip", "words"),
    [
        (lambda: openspiel_game("claim", tiny=True), "Claim has no tiny form.*wands"),
        (lambda: openspiel_game("wands", tiny="no"), "true or false"),
        (lambda: tiny(cards=HEAD + "nab,Nab,blast,4,next,steal 1"), '"Nab" takes cards.*at random'),
        (lambda: tiny(cards=HEAD + "x,X,counter,4,next,add discard random 1"), "at random"),
        (lambda: tiny().dealt(1), "no seed"),
        (lambda: after(tiny()).resample_from_infostate(0, random.random), "at a chance node"),
    ],
)
def test_what_it_cannot_do_is_explained(slip, words):
    with pytest.raises(OptionError, match=words):
        slip()
