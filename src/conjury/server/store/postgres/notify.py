"""Notices as NOTIFY carries them: the sender on one line, and then a line for each."""

import json
from collections.abc import Iterable, Iterator, Sequence

from conjury.server.store.notices import LONGEST_NOTICE, Notice

CHANNEL = "conjury"


def message_numbers(lines: Iterable[str]) -> Iterator[int]:
    """Which message each line goes in, so that none is too long."""
    number = size = 0
    for line in lines:
        if size and size + len(line) > LONGEST_NOTICE:
            number, size = number + 1, 0
        size += len(line) + 1
        yield number


def messages(sender: str, notices: Sequence[Notice]) -> list[str]:
    lines = [notice.encoded() for notice in notices]
    packed: dict[int, list[str]] = {}
    for number, line in zip(message_numbers(lines), lines, strict=True):
        packed.setdefault(number, [sender]).append(line)
    return ["\n".join(message) for message in packed.values()]


def notices_in(message: str, receiver: str) -> list[Notice]:
    """A process has no need of its own."""
    sender, _, lines = message.partition("\n")
    return [] if sender == receiver else [Notice(*json.loads(line)) for line in lines.split("\n")]
