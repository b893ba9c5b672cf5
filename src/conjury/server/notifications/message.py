"""What is sent, and what can come of sending it."""

from dataclasses import dataclass
from enum import Enum, auto


@dataclass(frozen=True)
class Notification:
    """Plain text that anyone may read, and the path of the page that it leads to."""

    title: str
    text: str
    path: str


class Delivery(Enum):
    SENT = auto()
    TRY_LATER = auto()  # it surely did not arrive, and may next time
    FAILED = auto()  # it was refused, or it may have arrived, so it is not sent again
    ADDRESS_GONE = auto()  # nothing will ever arrive there
