"""A replay names every player. Only what is printed on a card speaks to its reader."""

import re

import pytest
from markupsafe import escape

from conjury.engine.core.rng import seeded
from conjury.engine.player_names import PlayerNames
from conjury.games.first_class import BOX
from conjury.games.first_class.coaching import explain
from tests.games.first_class.helpers import NAMES, board_html, load

PERSONAL = re.compile(r"\b([Yy]ou|[Yy]ours?|[Mm]y|I)\b.{0,30}")


@pytest.mark.parametrize(("players", "modules"), [(3, "A,G"), (2, "B,G")])
def test_no_panel_label_or_hint_speaks_to_the_mover(players, modules):
    game, rng = load(players, modules), seeded(1)
    state, presenter, verbs = game.start(1), BOX.presenter(game), set()
    printed = sorted({face.text for face in presenter.faces.values()}, key=len, reverse=True)

    while (seat := state.to_move()) is not None:
        cast, view = PlayerNames(NAMES, seat, onlooker=True), state.view(seat)
        move = game.move_name(game.strategy().beginner_move(state, rng))
        said = [board_html(state, cast), *presenter.text(view, cast)]
        said += [
            presenter.label(move, view, cast),
            explain(presenter, [state.clone()], [move], cast),
        ]
        words = "\n".join(said)
        for text in printed:
            words = words.replace(text, "").replace(escape(text), "")
        assert not (found := PERSONAL.search(words)), found[0]
        verbs.add(move.split()[0])
        state.play(move)

    assert {"draft", "take", "mail", "city", "pick", "keep", "end"} <= verbs
