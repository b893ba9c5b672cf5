"""Errors that are OpenSpiel's as well as Conjury's, so that the tools of either can catch them."""

from pyspiel import SpielError  # type: ignore[import-not-found]

from conjury.engine.errors import (
    CardFileError,
    ConjuryError,
    IllegalMove,
    MalformedMove,
    OptionError,
)


class SpielIllegalMove(IllegalMove, SpielError): ...  # type: ignore[misc]


class SpielMalformedMove(MalformedMove, SpielIllegalMove): ...


class SpielCardFileError(CardFileError, SpielError): ...  # type: ignore[misc]


class SpielOptionError(OptionError, SpielError): ...  # type: ignore[misc]


_TWINS: dict[type, type[ConjuryError]] = {
    IllegalMove: SpielIllegalMove,
    MalformedMove: SpielMalformedMove,
    CardFileError: SpielCardFileError,
}


def as_spiel_error(error: ConjuryError) -> ConjuryError:
    twin = next((_TWINS[kind] for kind in type(error).__mro__ if kind in _TWINS), SpielOptionError)
    return twin(*error.args)
