"""The compiled bots choose exactly as the plain ones do."""

import os
import pickle
import subprocess
import sys
from pathlib import Path

import pytest

import conjury

SOURCE = Path(__file__).parents[2] / "src"
SCRIPT = """
import sys, conjury
state = conjury.load(sys.argv[1], players=3).start(11)
bots = [conjury.bot(level, 5, iterations=12) for level in ("easy", "hard", "ismcts")]
print(conjury.COMPILED)
for _ in range(60):
    if not state.is_over():
        move = bots[state.to_move()].choose(state.seen_by(state.to_move()))
        print(state.game.move_name(move))
        state.apply(move)
"""


def moves_of(name, **settings):
    command = [sys.executable, "-c", SCRIPT, name]
    return subprocess.check_output(command, env=os.environ | settings, text=True).splitlines()


@pytest.mark.skipif(not conjury.COMPILED, reason="it sets the compiled engine beside the source")
@pytest.mark.parametrize("name", conjury.game_names())
def test_bots_play_the_same_game_on_either_engine_under_any_hash_seed(name):
    compiled = moves_of(name, PYTHONHASHSEED="1")
    plain = moves_of(name, PYTHONHASHSEED="2", PYTHONPATH=str(SOURCE))

    assert (compiled[0], plain[0]) == ("True", "False")
    assert compiled[1:] == plain[1:]


# While `make play` compiles, the server's plain engine hands its work to compiled workers.
PACK = """
import pickle, sys, conjury
game = conjury.load(sys.argv[1], players=3)
state, bot, asked = game.start(11), conjury.bot("easy", 5), []
while not state.is_over():
    seen = state.seen_by(state.to_move())
    choice = conjury.bot("hard", 1, iterations=2).choose(seen) if len(asked) % 20 == 0 else None
    asked.append((seen, seen.view(), choice))
    state.apply(bot.choose(seen))
pickle.dump((conjury.COMPILED, asked), sys.stdout.buffer)
"""


@pytest.mark.skipif(not conjury.COMPILED, reason="it sets the compiled engine beside the source")
@pytest.mark.parametrize("name", conjury.game_names())
def test_the_compiled_engine_takes_over_a_perspective_that_the_plain_one_pickled(name):
    plain = os.environ | {"PYTHONPATH": str(SOURCE)}
    packed = subprocess.check_output([sys.executable, "-c", PACK, name], env=plain)

    was_compiled, asked = pickle.loads(packed)

    assert not was_compiled
    for seen, view, choice in asked:
        assert seen.view() == view
        assert choice in (None, conjury.bot("hard", 1, iterations=2).choose(seen))
