"""The set-up page's pickers: a mix drawn from what a person owns, and one that mends theirs."""

from collections.abc import Mapping
from contextlib import suppress
from urllib.parse import urlencode

from conjury.engine import ConjuryError, Json
from conjury.engine.box import Box
from conjury.engine.checks import whole_number
from conjury.engine.core.rng import seeded
from conjury.engine.errors import OptionError
from conjury.engine.options import Choice, Choices
from conjury.engine.wording import listed
from conjury.server.web.common.templates import render


def drawn(box: Box, form: Json, options: Json) -> Json:
    """What the form's preset draws by lot, unless the person has since made their own choice."""
    if form.get("preset") is None:
        return {}
    name = box.presets[form["preset"]].draws
    if not name or name in form.get("options", {}):
        return {}
    option = box.option(name)
    assert isinstance(option, Choices)
    return {name: _draw(box, option, form, {**options, name: []})}


def added_choices(box: Box, options: Json) -> dict[str, str]:
    """By option, the markup of the choices that the card file brings."""
    return {
        option.name: render("home/choice-rows.html", choices=_added(option, options), picked=())
        for option in box.options
        if isinstance(option, Choices) and option.added_by
    }


def mend(box: Box, form: Json, options: Json) -> Json | None:
    """The least change that makes a refused mix legal: its `label`, and the `options` to set."""
    for option in box.options:
        if isinstance(option, Choices) and option.draw and option.name in form.get("options", {}):
            known = {**option.choices, **_added(option, options)}
            with suppress(ConjuryError):  # the refusal itself is what the page then shows
                mix = option.check(options[option.name])
                latest = [key for key in _names(form, "ticks")[::-1] if key in mix]
                by_wish = list(dict.fromkeys([*latest, *mix]))
                mended = _draw(box, option, form, {**options, option.name: by_wish})
                if set(mended) != set(mix):
                    return {"label": _change(mix, mended, known), "options": {option.name: mended}}
    return None


def rules_query(box: Box, options: Json) -> str:
    """For the address of the rules page, which then puts these choices first."""
    mixes = {
        option.name: ",".join(mix)
        for option in box.options
        if isinstance(option, Choices)
        and (mix := options.get(option.name))
        and set(mix) <= set(option.choices)
    }
    return urlencode({"players": options["players"], **mixes}, safe=",") if mixes else ""


def _draw(box: Box, option: Choices, form: Json, options: Json) -> list[str]:
    assert option.draw is not None
    lacked = _names(form, "not_owned")
    rng = seeded(whole_number(form.get("preset_seed", 0), "The preset's seed", 0))
    owned = [group for group in option.groups if group not in lacked]
    return option.draw({**options, "players": box.players.check(options["players"])}, rng, owned)


def _names(form: Json, field: str) -> list[str]:
    names = form.get(field, [])
    if not isinstance(names, list):
        raise OptionError(f'"{field}" must be a list of names.')
    return names


def _added(option: Choices, options: Json) -> Mapping[str, Choice]:
    if option.added_by is None or options.get("cards") is None:
        return {}
    try:
        return option.added_by(options["cards"])
    except ConjuryError:  # building the game reports a bad file
        return {}


def _change(mix: list[str], mended: list[str], known: Mapping[str, Choice]) -> str:
    put = listed(known[key].label for key in mended if key not in mix)
    taken = listed(known[key].label if key in known else key for key in mix if key not in mended)
    if put and taken:
        return f"Swap {taken} for {put}"
    return f"Add {put}" if put else f"Leave out {taken}"
