"""Who is asked for an artifact, and when."""

from conjury.testing import choices, play
from tests.games.claim.helpers import battle, claim, pass_until, public, refusal, trick


def asked(state):
    """Everyone passes until a card is due. Returns each window and seat that was asked."""
    order = []
    while "pass" in choices(state):
        order.append((public(state)["window"], state.to_move()))
        state.play("pass")
    return order


def test_a_trick_of_phase_1_has_two_windows_that_start_with_its_leader():
    state = claim("goblin-1", "goblin-2", artifacts=("crown", "sword"))
    trick(state, "goblin-1", "goblin-2")

    assert asked(state) == [("table", 0), ("table", 1), ("result", 0), ("result", 1)]


def test_only_collectors_are_asked_when_collecting_and_the_next_leader_opens_the_final_window():
    state = battle("goblin-1", "goblin-2", artifacts=("crown", "sword"))
    trick(state, "goblin-1", "goblin-2")

    assert asked(state)[4:] == [("collecting", 1), ("final", 1), ("final", 0)]
    assert state.is_over()


def test_a_player_with_no_artifact_is_passed_over_and_one_with_none_that_fits_is_not():
    state = claim("goblin-1", "goblin-2", artifacts=("", "crown"))
    trick(state, "goblin-1", "goblin-2")

    assert (state.to_move(), choices(state)) == (1, {"pass"})


def test_after_an_artifact_everyone_must_pass_again():
    state = claim("goblin-1", "goblin-2", artifacts=("crown", "boots sword"))
    play(state, "play goblin-1", "play goblin-2", "pass", "use boots")

    assert asked(state)[:3] == [("table", 0), ("table", 1), ("result", 0)]


def test_a_forced_pass_looks_like_a_chosen_one():
    seen = []
    for held in ("crown", "hourglass"):
        state = claim("goblin-1", "goblin-2", artifacts=(held, "sword"))
        trick(state, "goblin-1", "goblin-2")
        seen.append((state.view(1), [event.seen_by(1) for event in play(state, "pass")]))

    assert seen[0] == seen[1]


def test_refusals_name_the_rule_of_the_artifact():
    state = battle("goblin-1", "goblin-2", artifacts=("sword ring axe", "crown"))
    play(state, "use sword")

    assert "used once" in refusal(state, "use sword")
    assert refusal(state, "use boots") == "You do not hold the Flying Boots."
    assert "if you are not the leader" in refusal(state, "use ring")
    assert refusal(state, "use axe 0") == "The Axe of the Clouds needs an opponent."
    assert "use axe SEAT" in refusal(state, "use axe")
    assert "cannot pass" in refusal(state, "pass")
    trick(state, "goblin-1", "goblin-2")
    pass_until(state, "result")
    assert "use one, or pass" in refusal(state, "play goblin-1")
