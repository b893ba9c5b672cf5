"""The board of a game that draws none: its view, sorted into players, facts and a hand."""

from typing import NamedTuple

from conjury.engine import Json
from conjury.engine.player_names import PlayerNames
from conjury.engine.presenter import Presenter, plain_words, spaced

_ENGINES_OWN = ("seat", "asked", "winners", "open")
# Only a name can tell a list by seat from a pile that happens to be as long.
_BY_SEAT = ("scores", "points", "life", "hand_sizes")


class Fact(NamedTuple):
    """A list has `items`, and anything else has `words`."""

    label: str
    words: str
    items: list[str] | None


def plain_scene(presenter: Presenter, view: Json, cast: PlayerNames) -> Json:
    players = len(cast.names)
    parts = {key: part for key, part in view.items() if key not in _ENGINES_OWN}
    by_seat = [key for key in _BY_SEAT if isinstance(parts.get(key), list)]
    columns = {key: parts.pop(key) for key in by_seat if len(parts[key]) == players}
    hand = parts.pop("hand") if isinstance(parts.get("hand"), list) else []
    secrets = view.get("open") or [{}] * players
    has_words = type(presenter).text is not Presenter.text
    return {
        "tallies": [_facts({key: c[n] for key, c in columns.items()}) for n in range(players)],
        "secrets": [_facts({} if n == cast.me else secrets[n]) for n in range(players)],
        "facts": [] if has_words else _facts(parts),
        "lines": presenter.text(view, cast) if has_words else [],
        "hand": [(str(c), plain_words(c), hand[:place].count(c)) for place, c in enumerate(hand)],
    }


def _facts(parts: Json) -> list[Fact]:
    """Single values come first, since lists grow and would move them about."""
    facts = [
        Fact(spaced(key).capitalize(), "", list(map(plain_words, part)))
        if isinstance(part, list)
        else Fact(spaced(key).capitalize(), plain_words(part), None)
        for key, part in parts.items()
    ]
    return sorted(facts, key=lambda fact: fact.items is not None)
