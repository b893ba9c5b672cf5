"""Errors caused by input."""


class ConjuryError(Exception):
    """Base of every error caused by input: options, card files, records and moves."""


class OptionError(ConjuryError):
    """An unknown game, bot or option, or a value that one of them cannot take."""


class IllegalMove(ConjuryError):
    """A rule forbids this move now. The state is as it was."""


class MalformedMove(IllegalMove):
    """The text or number is no move of this game at any time."""


class CardFileError(ConjuryError):
    """A card set cannot be read or played. `faults` has one sentence for each cause."""

    def __init__(self, *faults: str) -> None:
        super().__init__(*faults)
        self.faults = faults

    def __str__(self) -> str:
        return "\n".join(self.faults)


class RecordError(ConjuryError):
    """A record is cut off, altered, too large or from a newer format."""


class ModelError(ConjuryError):
    """A model file cannot be read, or does not fit the game."""


class OutOfTime(BaseException):
    """A search has reached its `Deadline`. Like Ctrl-C, it gets past `except Exception`."""
