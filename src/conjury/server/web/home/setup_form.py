"""What the set-up page sends: a request for a table, with a card file as the bytes uploaded."""

import base64
import secrets

from conjury.engine import Json
from conjury.engine.box import Box
from conjury.engine.checks import whole_number
from conjury.engine.core.rng import seeded
from conjury.engine.errors import OptionError
from conjury.server.tables.plan import loaded_for


def table_request(box: Box, form: Json) -> Json:
    request = {key: value for key, value in form.items() if key != "upload"}
    return {**request, "game": box.name, "options": _options(form)}


def settle(box: Box, form: Json) -> Json:
    """The options as they would stand, with a preset and the game's defaults filled in."""
    players = box.players.check(form.get("players"))
    options = _options(form)
    if form.get("preset") is not None:
        preset = box.presets[whole_number(form["preset"], "The preset", 0, len(box.presets) - 1)]
        options |= preset.options(players, seeded(secrets.randbits(64)))
    return loaded_for(box.name, options, players).game.options


def _options(form: Json) -> Json:
    options = form.get("options", {})
    if not isinstance(options, dict):
        raise OptionError('"options" must be an object.')
    if not form.get("upload"):
        return options
    try:
        return {**options, "cards": base64.b64decode(form["upload"], validate=True)}
    except (ValueError, TypeError) as error:
        raise OptionError("The card file did not arrive whole. Choose it again.") from error
