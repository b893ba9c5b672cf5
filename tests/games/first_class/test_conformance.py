import pytest

from conjury.testing import check_game
from tests.games.first_class.helpers import load


@pytest.mark.parametrize("modules", ["A,B", "A,G", "B,G"])
@pytest.mark.parametrize("players", [2, 3, 4])
def test_every_mix_keeps_the_engines_promises(players, modules):
    check_game(load(players, modules), seeds=[players + ord(modules[0])], every=10 * players)
