"""The options that a player agrees to by sitting down, in words."""

from conjury.engine.options import Edition
from conjury.engine.wording import counted
from conjury.server.tables.table import Table

_UNITS = (("day", 86400), ("hour", 3600), ("minute", 60), ("second", 1))


def terms(table: Table) -> str:
    loaded, setup = table.loaded, table.setup
    untold = ["players", *[Edition.name] * setup.own_cards]  # a card file replaces the edition
    parts = [
        f"{option.label}: {option.describe(setup.options[option.name])}"
        for option in loaded.box.options
        if option.name in setup.options and option.name not in untold
    ]
    if setup.own_cards:
        parts.append("The cards are the host's own set")
    parts += [s.label for s in loaded.presenter.shortcuts if s.kind in setup.shortcuts]
    if len(table.position.people) > 1:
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


def _duration(seconds: int) -> str:
    """In the largest unit that divides it."""
    return next(counted(seconds // size, unit) for unit, size in _UNITS if seconds % size == 0)
