"""The options that a player agrees to by sitting down, in words."""

from conjury.engine import Json
from conjury.engine.box import Box
from conjury.engine.options import Edition
from conjury.engine.wording import counted
from conjury.server.tables.table import Table

_UNITS = (("day", 86400), ("hour", 3600), ("minute", 60), ("second", 1))


def terms(table: Table) -> str:
    loaded, setup = table.loaded, table.setup
    parts = option_terms(loaded.box, setup.options, setup.own_cards)
    if setup.own_cards:
        parts.append("The cards are the host's own set")
    parts += [s.label for s in loaded.presenter.shortcuts if s.kind in setup.shortcuts]
    if len(table.position.people) > 1 and not table.is_strict:  # its own line says so
        parts.append("Anyone may ask for hints" if table.allows_hints else "No hints")
    if setup.server_passes:
        parts.append(
            "The server passes at once for a player with nothing to play,"
            " so the others can tell who had a choice"
        )
    if setup.began_at:
        parts.append(f"Played on from move {setup.began_at} of another game")
    if setup.clock is not None:
        parts.append(f"Clock: {_duration(setup.clock)} a move")
    elif setup.patient:
        parts.append("No clock, and no stand-in unless you call one yourself")
    return "".join(f"{part}. " for part in parts).strip()


def option_terms(box: Box, options: Json, own_cards: bool = False) -> list[str]:
    untold = ["players", *[Edition.name] * own_cards]  # a card file replaces the edition
    return [
        f"{option.label}: {option.describe(options[option.name])}"
        for option in box.options
        if option.name in options and option.name not in untold
    ]


def rating_line(table: Table) -> str:
    """Whether the game is rated as things stand, and why not."""
    if (why := table.why_unrated) is not None:
        return f"Not rated: {why.reason}."
    if table.position.over:
        return "Rated."
    if table.is_strict:
        return "Strictly rated: no hints and no take-backs."
    return (
        f"Rated, unless {'a hint is given or ' if table.allows_hints else ''}a move is taken back."
    )


def pace(clock: int | None, patient: bool) -> str:
    if clock is not None:
        return f"{_duration(clock)} a move"
    return "over days" if patient else "live, no clock"


def _duration(seconds: int) -> str:
    """In the largest unit that divides it."""
    return next(counted(seconds // size, unit) for unit, size in _UNITS if seconds % size == 0)
