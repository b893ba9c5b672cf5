"""From a request for a new table to a checked plan for it."""

from collections.abc import Sequence
from dataclasses import dataclass

from conjury.bots import LEVELS
from conjury.engine import Json
from conjury.engine.checks import whole_number
from conjury.engine.errors import OptionError
from conjury.engine.wording import quoted, unknown
from conjury.server.agents import Agents
from conjury.server.model import RatingMode, Setup, TableSeat, fresh_seed, unique_name
from conjury.server.settings import Limits
from conjury.server.tables.loaded_games import LoadedGame, load_new_game
from conjury.server.tables.text import one_line

HUMAN = "human"
OPEN = "open"
SHORTEST_CLOCK = 5
LONGEST_CLOCK = 30 * 24 * 3600
_SEED_DIGITS = 200

_KEYS = (
    "game",
    "options",
    "seats",
    "names",
    "seed",
    "arrange",
    "clock",
    "patient",
    "server_passes",
    "shortcuts",
    "hints",
    "rating",
    "listed",
)
_FAMILIARS = ("Owl", "Raven", "Toad", "Fox", "Moth", "Newt", "Hare", "Lynx")


@dataclass(frozen=True)
class TablePlan:
    loaded: LoadedGame
    setup: Setup
    seats: tuple[TableSeat, ...]
    opening: Sequence[str] = ()
    invited: tuple[int, ...] = ()
    listed: bool = False


def plan_table(request: Json, limits: Limits, agents: Agents | None = None) -> TablePlan:
    """It may read a card file, so call it from a thread."""
    for key in request:
        if key not in _KEYS:
            raise OptionError(unknown(key, "part of a new table", _KEYS))
    if "game" not in request:
        raise OptionError('A new table needs a "game".')
    kinds = request.get("seats")
    if not isinstance(kinds, list):
        raise OptionError('"seats" must be a list, such as ["human", "easy"].')
    loaded = loaded_for(request["game"], request.get("options"), len(kinds))
    seed = _chosen_seed(request.get("seed"))
    clock = request.get("clock")
    if clock is not None:
        clock = whole_number(clock, "The clock, in seconds,", SHORTEST_CLOCK, LONGEST_CLOCK)
    rating = _rating(request.get("rating", RatingMode.USUAL))
    hints = request.get("hints")
    if hints is None and rating is RatingMode.STRICT:
        hints = False
    setup = Setup(
        game=loaded.game.name,
        rules_version=loaded.game.rules_version,
        options=loaded.game.options,
        cards=loaded.cards_digest,
        arrange=request.get("arrange"),
        seed=seed or fresh_seed(),
        chosen_seed=seed is not None or request.get("arrange") is not None,
        bot_secret=fresh_seed(),
        own_cards=(request.get("options") or {}).get("cards") is not None,
        clock=clock,
        patient=_switch("patient", request.get("patient", False)),
        shortcuts=_shortcuts(request.get("shortcuts"), loaded),
        hints=None if hints is None else _switch("hints", hints),
        first_move_timed=True,
        server_passes=_switch("server_passes", request.get("server_passes", False)),
        rating=rating,
    )
    if rating is RatingMode.STRICT and (setup.hints or setup.chosen_seed or setup.own_cards):
        raise OptionError("A strictly rated game cannot have hints, a chosen deal or edited cards.")
    bots = (*LEVELS, *(agents.names(setup.game) if agents else ()))
    seats = _seats(kinds, request.get("names"), limits, bots)
    return TablePlan(loaded, setup, seats, listed=_switch("listed", request.get("listed", False)))


def loaded_for(game: object, options: object, players: int) -> LoadedGame:
    if options is None:
        options = {}
    if not isinstance(options, dict):
        raise OptionError('"options" must be an object, such as {"life": 5}.')
    loaded = load_new_game(game, as_given(options, players))
    if loaded.game.players != players:
        raise OptionError(
            f"The options say {loaded.game.players} players, but {players} are seated."
        )
    return loaded


def as_given(options: Json, players: int) -> Json:
    """A visitor's options, as they may be handed to a game."""
    given = {"players": players, **options}
    cards = given.get("cards")
    if isinstance(cards, str):
        given["cards"] = cards.encode(errors="replace")  # as text, it could be taken for a path
    return given


def bot_seat(level: str, taken: Sequence[str]) -> TableSeat:
    free = [name for name in _FAMILIARS if name not in taken]
    return TableSeat(unique_name(free[0] if free else "Bot", 0, taken), bot=level)


def _seats(
    kinds: list[object], names: object, limits: Limits, bots: Sequence[str]
) -> tuple[TableSeat, ...]:
    if names is None:
        names = [None] * len(kinds)
    if not isinstance(names, list) or len(names) != len(kinds):
        raise OptionError('"names" must be a list with a name, or null, for each seat.')
    seats: list[TableSeat] = []
    for number, (kind, name) in enumerate(zip(kinds, names, strict=True)):
        taken = [seat.name for seat in seats]
        if kind == OPEN:
            seats.append(TableSeat("", open=True))
        elif kind == HUMAN:
            wish = one_line("" if name is None else name, "A name", limits.name_length)
            seats.append(TableSeat(unique_name(wish, number, taken)))
        elif isinstance(kind, str) and kind in bots:
            seats.append(bot_seat(kind, taken))
        else:
            raise OptionError(unknown(kind, "a bot or a kind of seat", (HUMAN, OPEN, *bots)))
    return tuple(seats)


def _switch(key: str, value: object) -> bool:
    if not isinstance(value, bool):
        raise OptionError(f'"{key}" must be true or false, not {quoted(value)}.')
    return value


def _rating(mode: object) -> RatingMode:
    if not isinstance(mode, str) or mode not in tuple(RatingMode):
        raise OptionError(unknown(mode, "a kind of rating", [known.value for known in RatingMode]))
    return RatingMode(mode)


def _chosen_seed(seed: object) -> str | None:
    if seed is None:
        return None
    text = seed if isinstance(seed, str) else str(whole_number(seed, "The seed", 0))
    if not text.isdecimal() or len(text) > _SEED_DIGITS:
        raise OptionError(
            f"The seed must be a whole number of up to {_SEED_DIGITS} digits, not {quoted(seed)}."
        )
    return str(int(text))


def _shortcuts(kinds: object, loaded: LoadedGame) -> list[str]:
    if kinds is None:
        return []
    if not isinstance(kinds, list):
        raise OptionError('"shortcuts" must be a list.')
    known = [shortcut.kind for shortcut in loaded.presenter.shortcuts]
    for kind in kinds:
        if kind not in known:
            raise OptionError(unknown(kind, f"a shortcut of {loaded.box.title}", known))
    return [kind for kind in known if kind in kinds]
