"""What the coach needs to know of Wands."""

from collections.abc import Sequence

from conjury.engine import Event, Json, State
from conjury.engine.coaching import Coaching
from conjury.engine.player_names import PlayerNames
from conjury.engine.presenter import Presenter
from conjury.engine.wording import counted
from conjury.games.wands.table.narration import card_names
from conjury.games.wands.table.presenter import WandsPresenter

_UNSAID = ("cast", "pass", "resolve", "reshuffle", "skipped", "handed")
_REHEARSALS = 20
_MOST_SENTENCES = 4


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
    """What follows if nobody answers, as far as that is the same whatever the hidden cards."""
    assert isinstance(presenter, WandsPresenter)
    verb, *rest = moves[0].split()
    if verb == "discard":
        hand = worlds[0].view(worlds[0].to_move())["hand"]
        hand.remove(rest[0])
        return f"That leaves you {card_names(hand, presenter.faces) or 'no card'}."
    rehearsals = [_rehearse(presenter, world, moves[0], cast) for world in worlds[:_REHEARSALS]]
    told, answerable = rehearsals[0]
    sure = [sentence for sentence in told if all(sentence in other for other, _ in rehearsals)]
    if len(sure) > _MOST_SENTENCES:
        sure = [*sure[: _MOST_SENTENCES - 1], "More follows."]
    elif any(len(other) > len(sure) for other, _ in rehearsals):
        sure.append("The rest depends on cards that you cannot see.")
    line = " ".join(sure) or "Nothing comes of it."
    if answerable:
        return f"If nobody {'else ' * (verb == 'pass')}answers: {line}"
    return f"{line} You keep your cards." if verb == "sacrifice" and len(sure) == 1 else line


def _rehearse(
    presenter: WandsPresenter, world: State, move: str, cast: PlayerNames
) -> tuple[list[str], bool]:
    """The log up to the next turn or discard, and whether anyone else had a chance to answer."""
    events: list[Event] = []
    mover, answerable = world.to_move(), False
    while True:
        world.play(move, lambda event, _: events.append(event))
        if world.decision is None or world.decision.kind != "respond":
            break
        move, answerable = "pass", answerable or world.to_move() != mover
    told = []
    for event in events:
        if event.kind == "turn":
            break
        if event.kind == "cancel":  # the log's "It cancels" leans on a line that is left out
            name = presenter.faces[event.data["card"]].name
            told.append(f"{cast.whose(event.data['caster'], opening=True)} {name} is cancelled.")
        elif event.kind == "shed" and event.data["cards"]:  # the log names them, from a sample
            lost = counted(len(event.data["cards"]), "card") + " at random" * event.data["random"]
            told.append(f"{cast.does(event.data['seat'], 'discard')} {lost}.")
        elif event.kind not in _UNSAID:
            told.append(presenter.narrate(event.seen_by(None), cast))
    else:
        if world.is_over():
            return told[-1:] if len(told) > _MOST_SENTENCES else told, answerable
        told.append(presenter.waiting(world.view(None), cast))
    return list(filter(None, told)), answerable


COACHING = Coaching(explain=explain, situation=situation)
