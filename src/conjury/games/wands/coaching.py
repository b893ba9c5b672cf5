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
from conjury.games.wands.rules.copying import Copy
from conjury.games.wands.rules.counts import KINDS_COUNTED, Conditional, Counted
from conjury.games.wands.rules.effects import unfolded
from conjury.games.wands.rules.recalling import RecallCards
from conjury.games.wands.rules.state import WandsState
from conjury.games.wands.table.presenter import WandsPresenter
from conjury.games.wands.table.rehearsal import rehearse
from conjury.games.wands.table.wording import card_names

_UNSAID = ("cast", "pass", "resolve", "reshuffle", "skipped", "handed")
_PICKS = ("discard", "take")
_CHANGE_THE_DISCARDS = (*_PICKS, "shed", "out")  # by cards that nobody can foresee
_TELL_CARDS_APART = (*KINDS_COUNTED, Counted.COPIES)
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
    if verb == "take":
        face = presenter.faces[rest[0]]
        return f"Everyone will know that {cast.whom(seat)} took it. {face.name}: {face.text}"
    is_open_ended = _reads_discards(world, moves[0])
    events = _events_of(world, moves[0])
    sure = _foreseeable(events) if is_open_ended else events
    told = _sentences(presenter, sure, cast)
    if any(event["kind"] not in _UNSAID for event in events[len(sure) :]):
        told.append("What follows depends on the cards in the discards.")
    if len(told) > _MOST_SENTENCES or len(events) == _MOST_EVENTS:
        fate = [presenter.narrate(e, cast) for e in sure if _is_fate_of(seat, e)]
        first = [sentence for sentence in told[: _MOST_SENTENCES - 1] if sentence not in fate]
        told = [*first, "More follows.", *fate]
    line = " ".join(told) or "Nothing comes of it."
    if any(event["kind"] == "pass" and event["seat"] != seat for event in events):
        return f"If nobody {'else ' * (verb == 'pass')}answers: {line}"
    if verb == "sacrifice" and len(told) == 1:
        return f"{line} {cast.does(seat, 'keep')} every card."
    return line


def _reads_discards(world: State, move: str) -> bool:
    """Whether it matters to a card that may yet act this turn which cards are in the discards."""
    assert isinstance(world, WandsState)
    space, number = world.rules.moves, world.game.parse_move(move)
    effects = [effect for casting in world.stack for effect in casting.effects]
    if space.is_play(number):
        effects += space.card_played[number].effects
    parts = unfolded(tuple(effects))
    last = world.lasting and world.lasting.last_spell
    if last and any(isinstance(part, Copy) for part in parts):
        parts += unfolded(last.effects)
    counts = [count for part in parts if isinstance(part, Conditional) for count in part.counts()]
    recalls = any(isinstance(part, RecallCards) for part in parts)
    return recalls or any(count.counted in _TELL_CARDS_APART for count in counts)


def _foreseeable(events: list[Json]) -> list[Json]:
    """Up to the first cards that hidden hands or later choices add to the discards, or take."""
    sure: list[Json] = []
    for (kind, _), group in groupby(events, _kind_and_seat):
        sure += group
        if kind in _CHANGE_THE_DISCARDS and (sure[-1].get("card") or sure[-1].get("cards")):
            break
    return events if all(event["kind"] == "over" for event in events[len(sure) :]) else sure


def _kind_and_seat(event: Json) -> tuple[str, int]:
    return event["kind"], event.get("seat", 0)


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
    for (kind, seat), run in groupby(events, _kind_and_seat):
        group = list(run)
        if kind in _PICKS and (picked := sum("card" in event for event in group)):
            deed = "discard" if kind == "discard" else "take back"
            told.append(f"{cast.who(seat)} must {deed} {counted(picked, 'card')}.")
            continue
        for event in () if kind in _UNSAID else group:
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
