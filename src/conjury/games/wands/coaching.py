"""What the coach needs to know of Wands."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import groupby, takewhile
from math import sqrt

from conjury.engine import Event, Json, State
from conjury.engine.coaching import Coaching
from conjury.engine.player_names import PlayerNames
from conjury.engine.presenter import Presenter
from conjury.engine.wording import counted
from conjury.games.wands.bots.strategy import LEAD_SCALE, chances_by_life
from conjury.games.wands.rules.state import WandsState
from conjury.games.wands.table.presenter import WandsPresenter
from conjury.games.wands.table.rehearsal import rehearse
from conjury.games.wands.table.wording import card_names

_UNSAID = ("cast", "pass", "resolve", "reshuffle", "skipped", "handed")
_MOST_SENTENCES = 4
_MOST_EVENTS = 500
_USUAL_LIFE = 10
_LONG_LIFE = 100  # with more than this, playing to the end would take most of a hint's time


def judge(seat: int, root: State, leaf: State, rewards: list[float]) -> list[float] | None:
    """A long game is judged by life. As in a random walk, what a lead is worth falls with the root
    of the way still to go."""
    assert isinstance(leaf, WandsState)
    if leaf.is_over() or max(leaf.life) <= _LONG_LIFE:
        return None
    to_go = min(max(leaf.life), leaf.rules.max_turns - leaf.turns_begun + 1)
    return chances_by_life(leaf, LEAD_SCALE * sqrt(to_go / _USUAL_LIFE))


def situation(presenter: Presenter, view: Json, cast: PlayerNames) -> str:
    assert isinstance(presenter, WandsPresenter)
    seat, life = view["seat"], view["life"]
    rivals = ", ".join(str(left) for other, left in enumerate(life) if other != seat and left > 0)
    words = f"With {life[seat]} life against {rivals}"
    if view["asked"]["kind"] != "respond":
        return words
    top = view["stack"][-1]
    return f"{words}, answering {cast.whose(top['caster'])} {presenter.faces[top['card']].name}"


def explain(
    presenter: Presenter, worlds: Sequence[State], moves: Sequence[str], cast: PlayerNames
) -> str:
    """What follows if nobody answers. One world tells it all, since no card is named from it."""
    assert isinstance(presenter, WandsPresenter)
    world, (verb, *rest) = worlds[0], moves[0].split()
    view = world.view(world.to_move())
    seat, hand = view["seat"], view["hand"]
    if verb == "discard":
        hand.remove(rest[0])
        return f"That leaves {cast.whom(seat)} {card_names(hand, presenter.faces) or 'no card'}."
    events = _events_of(world, moves[0])
    told = _sentences(presenter, events, cast)
    if len(told) > _MOST_SENTENCES or len(events) == _MOST_EVENTS:
        fate = [presenter.narrate(e, cast) for e in events if _is_fate_of(seat, e)]
        first = [sentence for sentence in told[: _MOST_SENTENCES - 1] if sentence not in fate]
        told = [*first, "More follows.", *fate]
    line = " ".join(told) or "Nothing comes of it."
    if any(event["kind"] == "pass" and event["seat"] != seat for event in events):
        return f"If nobody {'else ' * (verb == 'pass')}answers: {line}"
    if verb == "sacrifice" and len(told) == 1:
        return f"{line} {cast.does(seat, 'keep')} every card."
    return line


class _EnoughEvents(Exception):
    """A huge stack's events would take long to build, and only the first are told."""


def _events_of(world: State, move: str) -> list[Json]:
    """What a spectator would see of the rest of the turn."""
    events: list[Json] = []

    def hear(event: Event, _: State) -> None:
        events.append(event.seen_by(None))
        if len(events) == _MOST_EVENTS:
            raise _EnoughEvents

    with suppress(_EnoughEvents):
        rehearse(world, world.game.parse_move(move), hear)
    return list(takewhile(lambda event: event["kind"] != "turn", events))


def _is_fate_of(seat: int, event: Json) -> bool:
    return (event["kind"], event.get("seat")) in (("over", None), ("out", seat))


def _sentences(presenter: WandsPresenter, events: list[Json], cast: PlayerNames) -> list[str]:
    """The log, but for the lines that lean on one that is left out, or name a sample's cards."""
    told = []
    for (kind, seat), group in groupby(events, lambda event: (event["kind"], event.get("seat", 0))):
        if kind == "discard":
            told.append(f"{cast.who(seat)} must discard {counted(len(list(group)), 'card')}.")
        for event in () if kind in (*_UNSAID, "discard") else group:
            if kind == "cancel":
                whose, card = cast.whose(event["caster"], opening=True), event["card"]
                told.append(f"{whose} {presenter.faces[card].name} is cancelled.")
            elif kind == "shed" and event["cards"]:
                lost = counted(len(event["cards"]), "card") + " at random" * event["random"]
                told.append(f"{cast.does(seat, 'discard')} {lost}.")
            else:
                told.append(presenter.narrate(event, cast))
    return told


COACHING = Coaching(judge=judge, explain=explain, situation=situation)
