"""The example set, whose cards use costs, lasting effects, counts, choices, copies and recalls."""

from pathlib import Path

from conjury.engine.player_names import PlayerNames
from conjury.games.wands import BOX
from tests.games.wands import situations

SORCERY = (Path(__file__).parents[3] / "examples" / "wands_sorcery.csv").read_text("utf-8")
NAMES = ["Ada", "Bo", "Cy", "Di"]


def wands(hands, *cards, **position):
    """The usual and the example cards, and `cards` as `id,kind,target,effects`."""
    rows = []
    for card in cards:
        name, kind, rest = card.split(",", 2)
        rows.append(f"{name},{name.title()},{kind},30,{rest}")
    position.setdefault("deck", ["hex"] * 7)
    return situations.wands(hands, extra=[*SORCERY.splitlines()[1:], *rows], **position)


def shown(state, key):
    return state.view(None)[key]


def names(state, viewer):
    return PlayerNames(NAMES[: state.game.players], viewer)


def offer(state):
    seat = state.to_move()
    presenter = BOX.presenter(state.game)
    return presenter.offer(state.seen_by(seat), state.view(seat), names(state, seat), frozenset())
