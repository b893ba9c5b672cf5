"""A game's options as OpenSpiel's parameters.

OpenSpiel saves a game as `name(key=value,...)`, so each is a scalar with no comma, bracket or
equals sign. A list is joined by `+`, and a card set is packed whole, so that it needs no file.
"""

import json
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Mapping
from urllib.parse import quote, unquote

from conjury.engine import Game
from conjury.engine.box import Box
from conjury.engine.errors import ConjuryError, OptionError
from conjury.engine.options import CardSet, Choices, Number, Option, Switch

Scalar = bool | int | str

_PACKED = "rows:"
_MOST_UNPACKED = 20_000_000


def default_of(option: Option) -> Scalar:
    """An option that leaves its default to the game gets a value that it could never take."""
    if option.default is not None and not isinstance(option, CardSet):
        return _written(option, option.default)
    return option.low - 1 if isinstance(option, Number) else ""


def parameters_of(box: Box, game: Game) -> dict[str, Scalar]:
    """All that `game_of` needs to load the same game again."""
    parameters: dict[str, Scalar] = {}
    for option in box.options:
        if isinstance(option, CardSet):
            if not _has_usual_cards(box, game, option):
                parameters[option.name] = _pack(game.card_rows)
        elif game.options.get(option.name) is not None:
            parameters[option.name] = _written(option, game.options[option.name])
    return parameters


def game_of(box: Box, parameters: Mapping[str, Scalar]) -> Game:
    options = {name: _read(box.option(name), value) for name, value in parameters.items()}
    return box.open(options)


def _has_usual_cards(box: Box, game: Game, option: CardSet) -> bool:
    try:
        return box.open(game.options | {option.name: None}).card_rows == game.card_rows
    except ConjuryError:  # only other cards could be played with these options
        return False


def _written(option: Option, value: object) -> Scalar:
    if isinstance(option, Choices):
        return "+".join(quote(key, safe="") for key in option.check(value))
    if isinstance(option, Number | Switch) and isinstance(value, int):
        return value
    return quote(str(value), safe="")


def _read(option: Option, value: Scalar) -> object:
    if value == default_of(option):
        return None
    if not isinstance(value, str):
        return value
    if isinstance(option, CardSet):
        return _unpack(value) if value.startswith(_PACKED) else value
    if isinstance(option, Choices):
        return [unquote(key) for key in value.split("+") if key]
    return option.parse(unquote(value))


def _pack(rows: list[dict[str, str]]) -> str:
    return _PACKED + urlsafe_b64encode(zlib.compress(json.dumps(rows).encode())).decode().rstrip(
        "="
    )


def _unpack(text: str) -> object:
    try:
        packed = urlsafe_b64decode(text.removeprefix(_PACKED) + "==")
        return json.loads(zlib.decompressobj().decompress(packed, _MOST_UNPACKED))
    except (ValueError, zlib.error):
        raise OptionError("The packed card set in this game's parameters is damaged.") from None
