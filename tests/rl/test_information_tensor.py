import numpy as np
import pyspiel
import pytest
from open_spiel.python.observation import INFO_STATE_OBS_TYPE, make_observation

from conjury.engine.errors import OptionError
from conjury.rl import openspiel_game
from tests.rl.tables import every_game


def parts(state, seat):
    observer = make_observation(state.get_game(), INFO_STATE_OBS_TYPE)
    observer.set_from(state, seat)
    return observer.dict


def after(state, *moves):
    state = state.clone()
    for move in moves:
        state.apply_action(state.position.game.parse_move(move))
    return state


@every_game
def test_it_begins_with_the_observation_and_keeps_its_size(name):
    game = openspiel_game(name, players=3, recall=12)
    state = game.dealt(1)
    state.apply_action(state.legal_actions()[0])

    undealt, tensor = (s.information_state_tensor(1) for s in (game.new_initial_state(), state))

    assert len(undealt) == len(tensor) == game.information_state_tensor_size()
    assert tensor[: game.encoder.size] == state.observation_tensor(1)
    assert any(tensor[game.encoder.size :]) and not any(undealt)


def test_it_has_who_moved_and_the_seat_s_own_moves_newest_first():
    start = openspiel_game("wands", recall=4).dealt(1)
    seat, sacrifice = start.current_player(), start.position.game.parse_move("sacrifice")

    seen = parts(after(start, "sacrifice", "sacrifice"), seat)

    assert seen["past_movers"].tolist() == [[0, 1], [1, 0], [0, 0], [0, 0]]
    assert np.argwhere(seen["past_own_moves"]).tolist() == [[1, sacrifice]]
    assert seen["past_events"].any(axis=1).tolist() == [True, True, True, False]  # with the deal


@pytest.mark.parametrize(("recall", "remembered"), [(0, False), (2, False), (3, True)])
def test_it_tells_orders_of_play_apart_only_as_far_back_as_it_recalls(recall, remembered):
    cards = "id,name,kind,copies,target,effects\nzap,Zap,blast,30,next,damage 1\n"
    start = openspiel_game("wands", cards=cards, recall=recall).dealt(0)
    early = after(start, "play zap", "sacrifice", "sacrifice", "sacrifice", "sacrifice")
    late = after(start, "sacrifice", "sacrifice", "play zap", "sacrifice", "sacrifice")

    assert early.observation_tensor(0) == late.observation_tensor(0)
    assert (early.information_state_tensor(0) != late.information_state_tensor(0)) == remembered


def test_a_secret_move_shows_only_in_its_maker_s_tensor():
    state = openspiel_game("first-class", players=3, recall=12).dealt(1)
    maker, last_to_draft = state.current_player(), state.position.view(None)["first"]

    one, other = (state.child(action) for action in state.legal_actions()[:2])

    assert one.information_state_tensor(maker) != other.information_state_tensor(maker)
    assert one.information_state_tensor(last_to_draft) == other.information_state_tensor(
        last_to_draft
    )


@pytest.mark.parametrize("recall", [-1, 1001, 2.5])
def test_recall_has_its_limits(recall):
    with pytest.raises(OptionError, match="recall must be a whole number from 0 to 1000"):
        openspiel_game("wands", recall=recall)


def test_recall_is_a_parameter_that_the_game_s_name_carries():
    game = openspiel_game("wands", recall=2)

    again = pyspiel.load_game(str(game))

    assert again.information_state_tensor_size() == game.information_state_tensor_size()
    assert again.information_state_tensor_size() > game.observation_tensor_size()


def test_by_default_it_is_the_observation_so_that_trained_networks_still_fit():
    state = after(openspiel_game("wands").dealt(1), "sacrifice")

    assert state.information_state_tensor(0) == state.observation_tensor(0)
