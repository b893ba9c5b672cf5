"""What a page is sent about the decision at hand: its gestures, and the coach's hints."""

from collections.abc import Iterable

from conjury.coach import Hint, percent
from conjury.engine import Json, State
from conjury.engine.player_names import PlayerNames
from conjury.engine.presenter import Moment, Presenter
from conjury.server.tables.loaded_games import LoadedGame


def offer_in(
    loaded: LoadedGame,
    state: State,
    view: Json,
    cast: PlayerNames,
    prefs: frozenset[str] = frozenset(),
    among_people: bool = False,
) -> Json:
    offer = loaded.presenter.offer(state.seen_by(cast.me), view, cast, prefs)
    # The usual `moment` reads only who is asked what, which every view has alike.
    is_usual = type(loaded.presenter).moment is Presenter.moment
    moment = loaded.presenter.moment(view if is_usual else state.view(None))
    return {
        "seat": cast.me,
        "prompt": offer.prompt,
        "gestures": [vars(gesture) for gesture in offer.gestures],
        "reasons": offer.reasons,
        "followUps": offer.follow_ups,
        "automatic": offer.automatic,
        "decline": offer.decline,
        # Among people, a pass that came at once would show that it was forced.
        "pause": moment is Moment.RESPONSE and among_people,
    }


def hints_for(hints: Iterable[Hint]) -> list[Json]:
    return [{**hint.to_json(), "percent": percent(hint.chance)} for hint in hints]
