"""The server's way of saying no."""

from conjury.engine import ConjuryError


class Refusal(ConjuryError):
    """A request that changed nothing, with the reason in words and as an HTTP status."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


def status_of(error: ConjuryError) -> int:
    """Any other error caused by input, such as an illegal move, is a 422."""
    return error.status if isinstance(error, Refusal) else 422
