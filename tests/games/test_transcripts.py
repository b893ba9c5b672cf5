"""Both engines are held to the same committed games, and so to each other."""

import pytest

import conjury
from conjury.engine.match import open_record
from tests.games.transcripts import path_of, played, setups

ADVICE = 'If the rules changed on purpose, raise their version and run "make transcripts".'


@pytest.mark.parametrize("name", conjury.game_names())
def test_each_committed_game_is_played_again_to_the_letter(name):
    for setup in setups(name):
        committed = path_of(name, setup).read_text(encoding="utf-8").splitlines()

        assert played(name, setup).dumps().splitlines() == committed, f"{setup}: {ADVICE}"
        assert open_record(path_of(name, setup)).state.is_over()
