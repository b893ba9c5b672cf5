"""Parts that a game's package holds in modules of fixed names, and that its `Box` leaves out."""

from collections.abc import Callable
from dataclasses import fields, replace
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from conjury.engine.box import Box
from conjury.engine.coaching import Coaching


def with_named_parts(box: Box) -> Box:
    """The box, with each empty field filled from its module, where the package has that."""
    if not box.package:
        return box
    found: dict[str, Any] = {
        "observer": box.observer
        or _function(box, "observation", "observer")
        or _function(box, "core.observation", "observer"),
        "survey": box.survey or _function(box, "balance", "survey"),
        "card_design": box.card_design or _function(box, "table.prints", "design"),
        "card_format": box.card_format or getattr(box.part("cardfile"), "FORMAT", None),
    }
    if box.coaching == Coaching() and (module := box.part("coaching")):
        hooks = {field.name for field in fields(Coaching)} & vars(module).keys()
        found["coaching"] = Coaching(**{name: vars(module)[name] for name in hooks})
    return replace(box, **found)


def _function(box: Box, module: str, name: str) -> Callable[[Any], Any] | None:
    """Imported when it is called, since the module may need an extra that playing does not."""
    path = f"{box.package}.{module}"
    try:
        if find_spec(path) is None:
            return None
    except ModuleNotFoundError:
        return None
    return lambda argument: getattr(import_module(path), name)(argument)
